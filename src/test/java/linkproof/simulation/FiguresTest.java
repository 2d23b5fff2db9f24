package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import linkproof.Json;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.history.History;
import linkproof.record.RecordReader;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNic;
import linkproof.units.ByteSize;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Findings are data, which JSON, the record and the history keep. */
class FiguresTest {
    private static final OnNic SLOW = new OnNic(new Port(2, 1), Direction.SEND, Effect.slow(0.4));

    @TempDir
    Path folder;

    @Test
    void aSlowNicHasItsOwnSpeedAndItsPeers() {
        Finding finding = new Simulation("bringup", Cluster.of(6, 2))
                .with(SLOW)
                .run(1)
                .findings()
                .getFirst();

        JsonNode figures = Json.MAPPER.valueToTree(finding).get("figures");

        assertThat(figures.at("/part/nic").asText()).isEqualTo("mlx5_1");
        assertThat(figures.at("/speed/reference").asText()).isEqualTo("peers");
        assertThat(figures.at("/speed/bytes_per_second").asDouble()
                        / figures.at("/speed/reference_bytes_per_second").asDouble())
                .isBetween(0.37, 0.43);
        assertThat(finding.message()).containsPattern("sends at 1\\d.\\d+ GB/s, 4\\d% of its peers' 4\\d.\\d+ GB/s");
    }

    @Test
    void everyFindingAndTheTopologyComeBackFromTheRecordAsTheyWere() throws Exception {
        Set<Class<?>> kinds = new HashSet<>();
        for (int seed = 0; seed < 120; seed++) {
            Simulation simulation = new Draw(seed, 12).faulty();
            RunRecord run = simulation.run(seed).record();
            Path file = SampleRuns.write(run, folder.resolve(seed + ".jsonl"));

            RunRecord read = RecordReader.read(file);

            assertThat(Json.MAPPER.writeValueAsString(read.conclusion()))
                    .isEqualTo(Json.MAPPER.writeValueAsString(run.conclusion()));
            assertThat(read.header().topology())
                    .isEqualTo(simulation
                            .cluster()
                            .topology()
                            .cablesOf(run.header().inventory()));
            run.conclusion()
                    .findings()
                    .forEach(finding -> kinds.add(finding.figures().getClass()));
        }

        assertThat(kinds).hasSizeGreaterThanOrEqualTo(4);
    }

    @Test
    void aSlowNicThatIsAlsoARegressionKeepsBothIdsAndIsOneFault() {
        RunRecord judged;
        try (History history = History.toAddTo(folder.resolve("history.db"), ByteSize.parse("8M"))) {
            for (int night = 0; night < 3; night++) {
                history.add(
                        new Simulation("nightly", Cluster.of(6, 2)).run(night).record(), Assertions::fail);
            }
            judged = history.add(
                    new Simulation("nightly", Cluster.of(6, 2))
                            .with(SLOW)
                            .run(3)
                            .record(),
                    Assertions::fail);
        }

        List<Finding> findings = judged.conclusion().findings();
        assertThat(findings)
                .extracting(Finding::id, Finding::sameFaultAs)
                .containsExactlyInAnyOrder(
                        tuple("nic:slow/node2/mlx5_1", null),
                        tuple("regression:slow/node2/mlx5_1", "nic:slow/node2/mlx5_1"));
        assertThat(Finding.faults(findings))
                .singleElement()
                .extracting(Finding::message, STRING)
                .contains("its peers", "baseline");
    }
}

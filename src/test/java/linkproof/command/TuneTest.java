package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import linkproof.preset.Settings;
import linkproof.testing.Link;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Ranks;
import linkproof.testing.TestFabric;
import linkproof.tuning.Choice;
import linkproof.tuning.Rule;
import linkproof.tuning.Score;
import linkproof.tuning.TableReader;
import linkproof.units.ByteSize;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TuneTest {
    private static final String SAMPLE = Path.of("src/test/resources/linkproof/tuning/format-1.toml")
            .toAbsolutePath()
            .toString();

    @TempDir
    Path folder;

    @Test
    void aMeasuredTableMergesAndTunesARun() throws IOException {
        try (var fabric = TestFabric.emulated(2, 1)) {
            Path table = saved(
                    fabric.launch("tune --sizes 8 --op write --repeats 3 --duration 10ms".split(" "))
                            .awaitAll()
                            .getFirst(),
                    "own.toml");
            Rule rule = TableReader.read(table).rules().getFirst();
            assertThat(TableReader.read(table).sources())
                    .singleElement()
                    .asString()
                    .contains("node0 nic0 and node1 nic0", "3 rounds");
            assertThat(rule.scores())
                    .extracting(Score::choice)
                    .isEqualTo(Choice.candidates(new ByteSize(8), Settings.NONE));

            Path merged = saved(Linkproof.run("tune", "--merge", table.toString(), SAMPLE), "merged.toml");
            assertThat(TableReader.read(merged).rules()).hasSize(3).contains(rule);

            JsonNode tuned = tuning(fabric.launch(
                                    Printed.asking("nicp2p 16 --tolerance off --duration 10ms --tuning " + merged))
                            .await())
                    .get(0);
            assertThat(tuned.get("rule").asText()).isEqualTo("tcp write 8");
            assertThat(tuned.get("table").asText()).isEqualTo(merged.toString());
            assertThat(tuned.get("window").asInt()).isEqualTo(rule.choice().window());
        }
    }

    @Test
    void aRuleReachesTheWireAndAFlagBeatsIt() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            assertThat(connections(fabric, "")).isEqualTo(3 * connections(fabric, "--paths 1"));
        }
    }

    @Test
    void sizesFarFromTheUsersRulesFallToTheShippedOnesAndAResumedRunKeepsThem() throws IOException {
        String run = "nicp2p --local 2 --duration 10ms --sizes 8,64K --window 48 ";
        Path record = folder.resolve("run.jsonl");
        Path table = Files.copy(Path.of(SAMPLE), folder.resolve("format-1.toml"));

        JsonNode tuning = tuning(Linkproof.run(Printed.asking(run + "--tuning " + table + " --record " + record)));

        assertThat(tuning.findValuesAsText("rule")).containsExactly("tcp write 8", "tcp write 64K");
        assertThat(tuning.findValuesAsText("table")).containsExactly(table.toString());
        assertThat(tuning.findValuesAsText("window")).containsExactly("48", "48");
        assertThat(tuning.get(1).get("flush_every").asInt()).isEqualTo(12);
        assertThat(Linkproof.run("report", record.toString()).out())
                .contains("Tuning", "format-1.toml has no rule near tcp write 8, so");
        Outcome resumed = Linkproof.run(Printed.asking(run + "--resume " + record));
        assertThat(resumed.status()).isEqualTo(2);
        assertThat(resumed.err()).contains("other tuning", "3 paths");
    }

    @Test
    void aPairThatIsNotHealthyGivesNoTable() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            fabric.link(1, 0).blackHole();

            Outcome outcome =
                    fabric.launch("tune", "--stall-timeout", "1s").awaitAll().getFirst();

            assertThat(outcome.status()).as("%s", outcome).isEqualTo(1);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains("unreachable", "No table was made");
            assertThat(fabric.processes()).isEmpty();
        }
    }

    /** Those of node 1 on its NIC, once the first transfer is well under way. */
    private static long connections(TestFabric fabric, String options) {
        Link link = fabric.link(1, 0);
        long before = link.receivedBytes();
        Ranks ranks = fabric.ranks(Printed.asking("nicp2p 64K --duration 1m " + options))
                .arguments(0, "--tuning", SAMPLE)
                .startAll();
        ranks.rank(0).awaitUntil("traffic", () -> link.receivedBytes() > before + 10_000_000);
        String sockets = fabric.shell("on 1 ss -Htn state established src " + link.address());
        ranks.rank(0).signal("INT");
        ranks.awaitAll();
        assertThat(sockets).isNotBlank();
        return sockets.lines().count();
    }

    private static JsonNode tuning(Outcome run) {
        return Printed.by(run, 0).json().at("/stages/0/tuning");
    }

    private Path saved(Outcome tune, String name) throws IOException {
        assertThat(tune.status()).as("%s", tune).isZero();
        return Files.writeString(folder.resolve(name), tune.out());
    }
}

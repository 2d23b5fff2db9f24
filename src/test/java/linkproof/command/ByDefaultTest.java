package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Ranks;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code nicp2p} does when it is told nothing more. */
class ByDefaultTest {
    @Test
    @Tag("timed")
    void aNicAt2PercentOfItsRateFailsAndItsHostIsNotGood() {
        try (var fabric = TestFabric.emulated(3, 1)) {
            fabric.shape(400);
            fabric.link(1, 0).shapeSending(8);
            Path good = fabric.scratch().resolve("good");

            var report = Printed.by(
                    fabric.launch(Printed.asking("nicp2p --parallel --good-hosts " + good))
                            .await(),
                    1);

            assertThat(report.findings()).containsExactly("nic slow node1 nic0 send");
            assertThat(good).content().isEqualTo("node0\nnode2\n");
        }
    }

    @Test
    @Tag("long")
    void twoNodesAreJudgedByTheirTwoDirections() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            fabric.shape(400);
            fabric.link(1, 0).shapeSending(8);

            var report = Printed.by(fabric.launch(Printed.asking("nicp2p")).await(), 1);

            assertThat(report.rows()).map(row -> row.src() + " " + row.status()).containsExactly("0.0 ok", "1.0 slow");
            assertThat(report.json().get("hosts").findValuesAsText("status")).containsOnly("inconclusive");
        }
    }

    @Test
    void aRunOnLoopbackClearsNoHostAndIsJudgedOnlyByALimitOfTheUsers(@TempDir Path folder) throws IOException {
        Path good = folder.resolve("good");
        Path own = Files.writeString(folder.resolve("own.toml"), "extends = \"nicp2p\"\ntolerance = \"99%\"");

        var shipped =
                Printed.by(Linkproof.run(Printed.asking("bringup --local 2 --duration 50ms --good-hosts " + good)), 0);
        var users = Printed.by(Linkproof.run(Printed.asking(own + " --local 2")), 0);

        assertThat(shipped.json().get("speed_judged").asBoolean()).isFalse();
        assertThat(shipped.json().at("/hosts/0/status").asText()).isEqualTo("untested");
        assertThat(good).isEmptyFile();
        assertThat(users.json().get("speed_judged").asBoolean()).isTrue();
    }

    @Test
    void fewBytesAreMarkedAsTooShortAlsoWhenTheirRecordIsReadAgain(@TempDir Path folder) {
        Path record = folder.resolve("run.jsonl");
        Outcome live = Linkproof.run(Printed.asking("nicp2p 1K --local 2 --iterations 2 --record " + record));

        assertThat(Printed.by(live, 0).rows())
                .anyMatch(row -> row.json().path("too_short").asBoolean());
        assertThat(Linkproof.run(Printed.asking("report " + record)).out()).isEqualTo(live.out());
    }

    @Test
    void macvlansThatMeetInMemoryProveNothingOfTheirParent() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            fabric.shell("ip -n switch link add parent up type veth peer name wire; ip -n switch link set wire up");
            for (int node = 0; node < 2; node++) {
                fabric.shell("""
                        ip -n switch link add link parent name stacked netns node%1$d type macvlan mode bridge
                        ip -n node%1$d address add 192.168.9.1%1$d/24 dev stacked
                        ip -n node%1$d link set stacked up""".formatted(node));
            }

            var report = Printed.by(
                    fabric.launch(Printed.asking(
                                    "nicp2p --nics stacked --require-proof --tolerance off --duration 20ms"))
                            .await(),
                    1);

            assertThat(report.rows())
                    .hasSize(2)
                    .allMatch(row -> row.text("path").equals("unproven"));
            assertThat(report.findings()).containsExactly("fabric unproven");
        }
    }

    @Test
    void aMacvlanIsProvenByItsParentWhichIsNoBrokenNic() {
        try (var fabric = TestFabric.emulated(2, 1)) {
            for (int node = 0; node < 2; node++) {
                fabric.shell("""
                        ip -n node%1$d address flush dev nic0
                        ip -n node%1$d link add link nic0 name nic0v up type macvlan mode bridge
                        ip -n node%1$d address add 10.0.%1$d.2/24 dev nic0v
                        ip -n node%1$d route add 10.0.0.0/8 via 10.0.%1$d.1""".formatted(node));
            }
            String run = "nicp2p --require-proof --tolerance off --duration 20ms ";

            for (String choice : List.of("--exclude-nics mgmt", "--nics nic*")) {
                Ranks ranks = fabric.ranks(Printed.asking(run + choice)).without("--nics");
                var report = Printed.by(ranks.startAll().awaitAll().getFirst(), 0);

                assertThat(report.rows())
                        .hasSize(2)
                        .allMatch(row -> row.json().at("/src/nic").asText().equals("nic0v"));
                assertThat(report.json().get("hosts").findValuesAsText("status"))
                        .containsOnly("good");
            }
        }
    }

    @Test
    void ringTakesTransferBenchsNameAndItsFilterAndWarnsOfWhatALoadCannotUse() {
        try (var fabric = TestFabric.emulated(2, 2)) {
            Outcome outcome = fabric.ranks(Printed.asking("nicrings --tolerance off --warmup 1"))
                    .without("--nics")
                    .environment(Map.of("TB_NIC_FILTER", "nic1", "NUM_ITERATIONS", "-1", "NIC_SERVICE_LEVEL", "3"))
                    .startAll()
                    .await();

            assertThat(Printed.by(outcome, 0).rows())
                    .map(row -> row.json().at("/src/nic").asText())
                    .containsExactly("nic1", "nic1");
            assertThat(outcome.err()).contains("NIC_SERVICE_LEVEL applies to RDMA");
        }
    }
}

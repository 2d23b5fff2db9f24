package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Ranks;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class JoiningTest {
    private TestFabric fabric;

    @BeforeEach
    void build() {
        fabric = TestFabric.emulated(3, 1);
    }

    @AfterEach
    void close() {
        if (fabric != null) {
            fabric.close();
        }
    }

    @Test
    void ranksMayStartBeforeRankZeroWhoseSettingsHold() throws InterruptedException {
        Ranks ranks = fabric.ranks(Printed.asking("nicp2p --iterations 1"))
                .arguments(0, "--size", "4K")
                .start(2, 1);
        Thread.sleep(2000);

        assertThat(Printed.by(ranks.start(0).await(), 0).rows())
                .hasSize(6)
                .allMatch(row -> row.text("bytes").equals("4096"));
    }

    @Test
    void aRankThatNeverJoinsRefusesTheRun() {
        Outcome outcome =
                fabric.ranks("nicp2p", "--join-timeout", "1s").start(0).await();

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.err()).contains("rank 1", "rank 2", "did not join within 1 s");
        assertThat(fabric.link(0, 0).sentBytes()).isZero();
    }

    @Test
    @Tag("long")
    void withAllowMissingItIsOneFindingAndTheRestAreMeasured() {
        var ranks = fabric.ranks(Printed.asking("nicp2p --allow-missing --join-timeout 8s --iterations 1"));

        var report = Printed.by(ranks.start(0, 2).await(), 1);

        assertThat(report.findings()).singleElement().asString().startsWith("node lost");
        assertThat(report.rows(row -> row.touchesRank(1)))
                .hasSize(4)
                .allMatch(row -> row.status().equals("lost"));
        assertThat(report.rows(row -> !row.touchesRank(1)))
                .hasSize(2)
                .allMatch(row -> row.status().equals("ok"));
    }

    /** In a run of this size, the initiator finishes each step without being asked. */
    @Test
    @Tag("timed")
    void theFewThatJoinALargeRunAreMeasuredAndProven() throws IOException {
        Path preset = Files.writeString(fabric.scratch().resolve("both.toml"), """
                stage = [{name = "write", pattern = "pairs"}, {name = "read", pattern = "pairs", op = "read"}]
                """);
        var ranks = fabric.ranks(Printed.asking(preset + " --pair-list 0=1,1=2,2=0,1=0 --ranks 512 --allow-missing"
                + " --join-timeout 8s --iterations 4"));

        assertThat(Printed.by(ranks.startAll().await(), 1).rows())
                .hasSize(8)
                .allMatch(row -> row.status().equals("ok") && row.text("path").equals("proven"))
                .map(row -> row.text("op"))
                .containsOnly("write", "read");
    }

    @Test
    void aRankThatIsStartedTwiceRefusesTheRun() {
        var outcomes = fabric.ranks("nicp2p").start(1, 1, 0).awaitAll();

        assertThat(outcomes.getFirst().status()).isEqualTo(2);
        assertThat(outcomes.getFirst().err()).contains("Rank 1 was started twice");
    }

    @Test
    void twoRanksThatClaimOneNicAreRefused() {
        Outcome outcome = fabric.start(
                        0,
                        Map.of(),
                        Linkproof.COMMAND.toString(),
                        "nicp2p",
                        "--local",
                        "2",
                        "--transport",
                        "tcp",
                        "--nics",
                        "nic0")
                .await();

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("nic0");
    }

    @Test
    void aNodeWithoutUcxIsNamed() {
        Outcome outcome = fabric.ranks("nicp2p")
                .environment(2, Map.of("LINKPROOF_UCX", "/nowhere"))
                .startAll()
                .await();

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("node2", "LINKPROOF_UCX is /nowhere").doesNotContain("node1");
    }
}

package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each planted fault gives exactly its own finding, on 6 nodes of 2 NICs. */
@Tag("timed")
class BringupTest {
    private static final int NODES = 6;
    private static final int FULL = 200;
    private static final int HALF = FULL / 2;

    private TestFabric fabric;

    @BeforeEach
    void build() {
        fabric = TestFabric.emulated(NODES, 2);
        fabric.shape(FULL);
    }

    @AfterEach
    void close() {
        if (fabric != null) {
            fabric.close();
        }
    }

    @Test
    @Tag("long")
    void threeHealthyNodesPass() {
        var report = Printed.by(
                fabric.ranks(Printed.asking("bringup --ranks 3")).start(0, 1, 2).await(), 0);

        assertThat(report.json().get("speed_judged").asBoolean()).isTrue();
        assertThat(report.json().get("hosts").findValuesAsText("status"))
                .hasSize(3)
                .containsOnly("good");
    }

    @Test
    @Tag("long")
    void aNicThatSendsAtHalfRate() {
        fabric.link(3, 1).shapeSending(HALF);

        assertThat(findings("bringup")).containsExactly("nic slow node3 nic1 send");
    }

    @Test
    @Tag("long")
    void aNicThatReceivesAtHalfRate() {
        fabric.link(0, 0).shapeReceiving(HALF);

        assertThat(findings("bringup")).containsExactly("nic slow node0 nic0 receive");
    }

    @Test
    @Tag("long")
    void aBlackHoledNic() {
        fabric.link(4, 0).blackHole();

        assertThat(findings("bringup")).containsExactly("nic unreachable node4 nic0 both");
    }

    @Test
    @Tag("long")
    void aSlowNode() {
        fabric.link(2, 0).shape(HALF);
        fabric.link(2, 1).shape(HALF);

        assertThat(findings("bringup")).containsExactly("node slow node2 both");
    }

    @Test
    @Tag("long")
    void aSlowRail() {
        for (int node = 0; node < NODES; node++) {
            fabric.link(node, 1).shape(HALF);
        }

        assertThat(findings("bringup")).singleElement().asString().startsWith("rail slow");
    }

    @Test
    void aSlowNicAndADeadOneAreEachNamedAndTheOtherHostsAreGood() {
        fabric.link(1, 0).shapeSending(HALF);
        fabric.link(5, 1).blackHole();

        var report = failed("bringup");

        assertThat(report.findings())
                .containsExactlyInAnyOrder("nic slow node1 nic0 send", "nic unreachable node5 nic1 both");
        assertThat(report.json().get("hosts").findValuesAsText("status"))
                .containsExactly("good", "bad", "good", "good", "good", "bad");
    }

    @Test
    @Tag("long")
    void oneBlockedPairUnderNicp2p() {
        fabric.link(1, 0).blockBothWays(fabric.link(4, 1));

        var report = Printed.by(
                fabric.launch(Printed.asking("nicp2p --parallel --duration 50ms --stall-timeout 2s"))
                        .await(),
                1);

        assertThat(report.findings()).singleElement().asString().startsWith("pair unreachable");
        assertThat(report.json().at("/findings/0").findValuesAsText("host")).contains("node1", "node4");
        assertThat(report.rows(row -> !row.status().equals("ok")))
                .hasSize(2)
                .allMatch(row -> row.touches("1.0") && row.touches("4.1"));
    }

    private List<String> findings(String preset) {
        return failed(preset).findings();
    }

    private Printed failed(String preset) {
        return Printed.by(
                fabric.launch(Printed.asking(preset + " --stall-timeout 2s")).await(), 1);
    }
}

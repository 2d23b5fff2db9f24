package linkproof.preflight;

import static linkproof.preflight.Inventories.change;
import static linkproof.preflight.Inventories.changeRail;
import static linkproof.preflight.Inventories.cluster;
import static linkproof.preflight.Inventories.gigabits;
import static linkproof.preflight.Inventories.neverJoined;
import static linkproof.preflight.Inventories.remove;
import static linkproof.preflight.Inventories.set;
import static linkproof.preflight.Inventories.settings;
import static linkproof.preflight.Inventories.state;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkproof.fabric.Nic;
import linkproof.fabric.Nic.State;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.testing.Cards;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreflightTest {
    private final List<Node> nodes = cluster(3, 2);

    @Test
    void aHealthyClusterHasNoFindings() {
        assertThat(findings(nodes, "expect-nics=2", "expect-rate=400Gb/s")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"DOWN, port-down", "ABSENT, absent", "UNUSABLE, unusable", "MISROUTED, wrong-path"})
    void aNicOutOfServiceAtTheStartIsOneFailure(State state, String cause) {
        change(nodes, 2, 1, state(state));

        Finding finding = only(findings(nodes, "expect-rate=400Gb/s"));

        assertThat(finding.id()).isEqualTo("preflight:" + cause + "/node2/mlx5_1");
        assertThat(finding.severity()).isEqualTo(Severity.FAIL);
        assertThat(finding.message()).contains(nodes.get(2).nics().get(1).problem());
    }

    @ParameterizedTest
    @CsvSource({"DOWN, port-down", "UNUSABLE, unusable", "MISROUTED, wrong-path"})
    void aNicThatFailsDuringTheRunIsOneFindingAndNotAlsoAFlap(State state, String cause) {
        List<Node> end = new ArrayList<>(nodes);
        change(end, 0, 1, nic -> nic.withLinkDowns(1).outOfService(state, "The reason."));

        assertThat(only(Preflight.findings(nodes, end, settings())).id()).isEqualTo("nic:" + cause + "/node0/mlx5_1");
    }

    @Test
    void aLinkDownCountThatRoseIsAFlapAndOneThatWasResetIsNot() {
        changeRail(nodes, 0, nic -> nic.withLinkDowns(5));
        List<Node> end = new ArrayList<>(nodes);
        change(end, 1, 0, nic -> nic.withLinkDowns(7));
        change(end, 2, 0, nic -> nic.withLinkDowns(0));

        Finding finding = only(Preflight.findings(nodes, end, settings()));

        assertThat(finding.id()).isEqualTo("nic:flapped/node1/mlx5_0");
        assertThat(finding.message()).contains("2 times");
    }

    @Test
    void aLostRankIsOneFindingWhateverElseWasWrongWithIt() {
        change(nodes, 1, 0, state(State.DOWN));
        change(nodes, 1, 1, set("firmware", "old"));
        List<Node> end = new ArrayList<>(nodes);
        end.set(1, nodes.get(1).lostBecause("it sent no heartbeat for 10s"));

        Finding finding = only(Preflight.findings(nodes, end, settings()));

        assertThat(finding.id()).isEqualTo("node:lost/node1");
        assertThat(finding.message()).contains("no heartbeat for 10s.");
    }

    @Test
    void whatTheCensusLetThroughIsOneFindingForEachPart() {
        List<Node> surveyed = cluster(6, 3);
        surveyed.set(0, neverJoined(0));
        remove(surveyed, 1, 1);
        surveyed.set(2, surveyed.get(2).withNics(List.of(Nic.named("other", State.UP, null))));

        List<Finding> findings = findings(Inventories.census(surveyed, settings("allow-missing")));

        assertThat(findings)
                .extracting(Finding::id)
                .containsExactly("node:lost/rank0", "preflight:absent/node1/mlx5_1", "preflight:nic-count/node2");
        assertThat(findings.getLast().message()).contains("has 1 NIC (other)", "rails are unclear");
    }

    @Test
    void twoDegradedPortsOfThreeAreBothFound() {
        change(nodes, 0, 1, gigabits(200));
        change(nodes, 2, 1, gigabits(200));

        List<Finding> findings = findings(nodes);

        assertThat(findings)
                .extracting(Finding::id)
                .containsExactly("preflight:rate/node0/mlx5_1", "preflight:rate/node2/mlx5_1");
        assertThat(findings.getFirst().message()).contains("runs at 200 Gb/s; its peers run at 400 Gb/s");
    }

    @Test
    void oneFasterPortAccusesNobodyAndRailsMayDiffer() {
        List<Node> many = cluster(8, 2);
        changeRail(many, 1, gigabits(100));
        change(many, 3, 1, gigabits(200));

        assertThat(findings(many, "nics=mlx5_*")).isEmpty();
    }

    @Test
    void aLoneNodesPortsAreEachOthersPeers() {
        List<Node> one = cluster(1, 4);
        change(one, 0, 2, gigabits(200));

        assertThat(only(findings(one)).id()).isEqualTo("preflight:rate/node0/mlx5_2");
    }

    @Test
    void anEvenlySlowFabricFailsTheExpectedRate() {
        assertThat(findings(nodes, "expect-rate=800Gb/s"))
                .hasSize(6)
                .allMatch(finding -> finding.message().contains("--expect-rate is 800 Gb/s"));
    }

    @Test
    void theRateOfASoftwareNicIsNeverJudgedAndAnExpectedRateSaysSo() {
        change(nodes, 0, 0, set("software", true));
        change(nodes, 0, 0, gigabits(10));
        assertThat(findings(nodes)).isEmpty();

        assertThat(only(findings(nodes, "expect-rate=400Gb/s")))
                .extracting(Finding::cause, Finding::severity)
                .containsExactly("rate-unknown", Severity.WARN);
    }

    @ParameterizedTest
    @CsvSource({
        "400, InfiniBand, 8,  32,  x8 of x16 at 32 GT/s",
        "400, InfiniBand, 16, 16,  x16 at 16 of 32 GT/s",
        "200, InfiniBand, 16, 16,",
        "100, Ethernet,   16, 8,",
        "56,  InfiniBand, 8,  8,",
        "40,  InfiniBand, 8,  5,",
        "40,  Ethernet,   8,  5,   at most 32 Gb/s",
        "400, InfiniBand,   ,  ,"
    })
    void aPcieLinkFailsOnlyWhereItCannotCarryThePortsRate(
            int rate, String layer, Integer width, Double speed, String evidence) {
        List<Node> one = cluster(1, 1);
        change(one, 0, 0, gigabits(rate));
        change(one, 0, 0, set("link_layer", layer));
        change(one, 0, 0, set("pcie", Cards.pcie("0000:4b:00.0", width, 16, speed, 32.0)));

        if (evidence == null) {
            assertThat(findings(one)).isEmpty();
        } else {
            assertThat(only(findings(one)).cause()).isEqualTo("pcie");
            assertThat(only(findings(one)).message()).contains(evidence, "lspci -vv -s 0000:4b:00.0");
        }
    }

    @Test
    void twoFaultsOfOneNicAreOneFindingThatTellsBoth() {
        change(nodes, 1, 1, gigabits(200));
        change(nodes, 1, 1, set("pcie", Cards.pcie("0000:4b:00.0", 4, 16, 32.0, 32.0)));

        assertThat(only(findings(nodes)).message()).contains("200 Gb/s", "x4 of x16");
    }

    @Test
    void aPortSetToTheOtherLinkLayerIsNamed() {
        change(nodes, 1, 0, set("link_layer", "Ethernet"));

        assertThat(only(findings(Inventories.census(nodes, settings()))).id())
                .isEqualTo("preflight:link-layer/node1/mlx5_0");
    }

    @Test
    void anUnexpectedCountOnEveryNodeIsOneFailure() {
        assertThat(only(findings(nodes, "expect-nics=8")))
                .extracting(Finding::id, Finding::severity)
                .containsExactly("preflight:nic-count", Severity.FAIL);
    }

    @Test
    void firmwareMtuAndUcxDifferencesAreWarningsThatNameTheOddOne() {
        changeRail(nodes, 1, set("firmware", "32.39.2048"));
        change(nodes, 0, 0, set("firmware", "28.36.1010"));
        change(nodes, 1, 1, nic -> nic.withMtu(1024));
        nodes.replaceAll(node -> node.withUcx(node.rank() == 2 ? "1.18.1" : "1.22.0", Map.of()));

        List<Finding> findings = findings(nodes);

        assertThat(findings)
                .allMatch(finding -> finding.severity() == Severity.WARN)
                .extracting(Finding::id)
                .containsExactly(
                        "preflight:firmware/node0/mlx5_0", "preflight:mtu/node1/mlx5_1", "preflight:ucx-version/node2");
        assertThat(findings.get(1).message()).contains("1024, not 4096, on node1 mlx5_1");
    }

    @Test
    void aHalfDoneUpgradeOf2048NodesIsOneShortWarning() {
        List<Node> many = cluster(2048, 8);
        for (int rank = 0; rank < 1000; rank++) {
            change(many, rank, 0, set("firmware", "28.36.1010"));
        }

        assertThat(only(findings(many)).message()).contains("992 more").hasSizeLessThan(600);
    }

    private static List<Finding> findings(List<Node> inventory, String... settings) {
        return Preflight.findings(inventory, inventory, settings(settings));
    }

    private static Finding only(List<Finding> findings) {
        assertThat(findings).hasSize(1);
        return findings.getFirst();
    }
}

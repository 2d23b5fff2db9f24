package linkproof.preflight;

import static linkproof.fabric.Nic.State.ABSENT;
import static linkproof.fabric.Nic.State.DOWN;
import static linkproof.fabric.Nic.State.UP;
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
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.testing.Cards;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CensusTest {
    private final List<Node> nodes = cluster(4, 3);

    @Test
    void likeNodesPassUnchangedWhateverTheirNicsAreCalled() {
        change(nodes, 2, 0, set("name", "ibp26s0"));

        assertThat(Inventories.census(nodes, settings())).isEqualTo(nodes);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void theNodeThatDiffersFromTheMajorityIsNamedWithWhatItLacks(int rank) {
        remove(nodes, rank, 1);

        assertThat(refusal(nodes).lines().findFirst())
                .contains("node" + rank + " (rank " + rank + ") has 2 NICs (mlx5_0, mlx5_2);"
                        + " 3 other nodes have 3 (missing: mlx5_1).");
    }

    @Test
    void aNodeWithOneMoreIsNamedUnlessItsCountIsTheExpectedOne() {
        List.of(0, 1, 2).forEach(rank -> remove(nodes, rank, 2));

        assertThat(refusal(nodes))
                .contains("node3 (rank 3) has 3 NICs", "(extra: mlx5_2)")
                .doesNotContain("node0");
        assertThat(refusal(nodes, "expect-nics=3"))
                .contains("node0", "node1", "node2")
                .doesNotContain("node3");
    }

    @Test
    void inATieTheNodesWithFewerAreTheOddOnes() {
        List.of(0, 1).forEach(rank -> remove(nodes, rank, 0));

        assertThat(refusal(nodes)).contains("node0", "node1").doesNotContain("node2", "node3");
    }

    @Test
    void nodesWithNoNicsAreOddEvenAsTheMajority() {
        List.of(0, 1, 2).forEach(rank -> nodes.set(rank, nodes.get(rank).withNics(List.of())));

        assertThat(refusal(nodes)).contains("node0 (rank 0) has no NICs; 1 other node has 3");
        assertThat(Inventories.census(nodes, settings("allow-missing")))
                .hasSize(4)
                .allMatch(node -> node.nics().size() == 3);
    }

    @Test
    void anAbsentNicIsMissingEvenWhereEveryNodeLacksAnother() {
        List.of(0, 1, 2, 3).forEach(rank -> change(nodes, rank, rank % 3, state(ABSENT)));

        assertThat(refusal(nodes, "nics=mlx5_0,mlx5_1,mlx5_2")).contains("--nics asks for 3 (missing: mlx5_2)");
        assertThat(Inventories.census(nodes, settings("nics=mlx5_0,mlx5_1,mlx5_2", "allow-missing")))
                .isEqualTo(nodes);
    }

    @Test
    void aNameOrGlobThatNoNodeHasIsRefusedEvenWhenMissingOnesAreAllowed() {
        assertThat(refusal(nodes, "nics=mlx5_*,mxl4_*", "allow-missing")).contains("'mxl4_*'", "no NIC on any node");

        changeRail(nodes, 1, state(ABSENT));
        assertThat(refusal(nodes, "nics=mlx5_0,mlx5_1,mlx5_2", "allow-missing"))
                .contains("No node has a NIC named 'mlx5_1'", "devices are others");
    }

    @Test
    void noNicsAtAllSuggestsTcpOnlyUnderRdma() {
        assertThat(refusal(cluster(2, 0), "allow-missing")).contains("no NICs", "--transport tcp");
        assertThat(refusal(cluster(1, 0), "transport=tcp", "exclude-nics=*"))
                .contains("node0", "--exclude-nics")
                .doesNotContain("--transport");
    }

    @Test
    void aRankThatNeverJoinedIsRefusedOrPadded() {
        nodes.set(2, neverJoined(2));

        assertThat(refusal(nodes)).contains("1 of 4 ranks", "rank 2", "within 60s", "--allow-missing");
        Node padded = Inventories.census(nodes, settings("allow-missing")).get(2);
        assertThat(padded.lost()).isNotNull();
        assertThat(padded.nics()).extracting(Nic::state).containsExactly(ABSENT, ABSENT, ABSENT);
        assertThat(refusal(List.of(neverJoined(0)), "allow-missing")).doesNotContain("--allow-missing");
    }

    @Test
    void twoRanksMayNotClaimOneNicButMayShareLoopback() {
        change(nodes, 3, 2, set("identity", "1/2"));
        assertThat(refusal(nodes, "allow-missing")).contains("Ranks 1 and 3 both claim mlx5_2");

        changeRail(nodes, 2, set("identity", null));
        assertThat(Inventories.census(nodes, settings())).isEqualTo(nodes);
    }

    @Test
    void aGapInTheNamesGetsAPlaceholder() {
        remove(nodes, 1, 1);
        change(nodes, 1, 0, set("pcie", Cards.pcie("0001:00:00.0", 16, 16, 32.0, 32.0)));

        assertThat(filled(1)).extracting(Nic::state).containsExactly(UP, ABSENT, UP);
        assertThat(filled(1)).extracting(Nic::name).containsExactly("mlx5_0", "mlx5_1", "mlx5_2");
    }

    @Test
    void cardsThatWereRenumberedArePlacedByPciAddress() {
        remove(nodes, 1, 0);
        change(nodes, 1, 0, set("name", "mlx5_0"));
        change(nodes, 1, 1, set("name", "mlx5_1"));

        assertThat(filled(1)).extracting(Nic::state).containsExactly(ABSENT, UP, UP);
        assertThat(filled(1)).extracting(Nic::name).containsExactly("0000:10:00.0", "mlx5_0", "mlx5_1");
    }

    @Test
    void aMissingLastNameProvesNothingForRealCardsAtUnknownAddresses() {
        remove(nodes, 1, 2);
        change(nodes, 1, 0, set("pcie", Cards.pcie("0001:00:00.0", 16, 16, 32.0, 32.0)));
        assertThat(filled(1)).hasSize(3).noneMatch(Nic::isUp);

        List.of(0, 1).forEach(rail -> change(nodes, 1, rail, set("pcie", null)));
        assertThat(filled(1)).extracting(Nic::state).containsExactly(UP, UP, ABSENT);
    }

    @Test
    void namesThatFitTwoLayoutsAreNotGuessedAt() {
        List.of(0, 1, 2).forEach(rail -> changeRail(nodes, rail, set("pcie", null)));
        List.of(0, 1, 2).forEach(rail -> change(nodes, 3, rail, set("name", "mlx5_" + (rail + 1))));
        remove(nodes, 1, 0);

        assertThat(filled(1)).hasSize(3).noneMatch(Nic::isUp);
    }

    @Test
    void theKindWithTheMostBandwidthIsChosenUnlessTheUserChooses() {
        changeRail(nodes, 1, gigabits(100));
        change(nodes, 0, 2, gigabits(200));

        assertThat(Inventories.census(nodes, settings()))
                .hasSize(4)
                .allSatisfy(node -> assertThat(node.nics()).map(Nic::name).containsExactly("mlx5_0", "mlx5_2"));
        assertThat(Inventories.census(nodes, settings("nics=mlx5_*"))).isEqualTo(nodes);
    }

    @Test
    void aTieListsTheFlagForEachKindEvenIfOneNodeHasLostACard() {
        changeRail(nodes, 0, gigabits(200));
        changeRail(nodes, 2, gigabits(200));
        changeRail(nodes, 1, set("link_layer", "Ethernet"));
        changeRail(nodes, 1, set("name", "roce$0"));
        remove(nodes, 3, 0);

        assertThat(refusal(nodes, "allow-missing"))
                .contains("InfiniBand, 200 Gb/s: --nics mlx5_0,mlx5_2\n", "Ethernet, 400 Gb/s: --nics 'roce$0'\n");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 64})
    void aDegradedAndADownPortAmongLikeNicsAreNoMix(int size) {
        List<Node> cluster = cluster(size, 4);
        change(cluster, 0, 1, gigabits(200));
        change(cluster, size - 1, 2, gigabits(10));
        change(cluster, size - 1, 2, state(DOWN));

        assertThat(Inventories.census(cluster, settings())).isEqualTo(cluster);
    }

    @Test
    void refusalsStayShortAt2048Nodes() {
        List<Node> many = cluster(2048, 8);
        for (int rank = 0; rank < 1000; rank++) {
            remove(many, rank, rank % 8);
        }
        assertThat(refusal(many)).contains("992 more").hasSizeLessThan(2000);
        assertThat(Inventories.census(many, settings("allow-missing"))
                        .get(13)
                        .nics()
                        .get(5)
                        .state())
                .isEqualTo(ABSENT);

        many.replaceAll(node -> node.rank() < 1000 ? neverJoined(node.rank()) : node);
        assertThat(refusal(many)).contains("1000 of 2048", "992 more").hasSizeLessThan(2000);
    }

    @Test
    void aLockedMemoryLimitMustHoldTheBuffersOfAllWorkingNics() {
        nodes.set(1, nodes.get(1).withLockedMemory(64L << 20));
        var memory = new LockedMemory(32L << 20);

        assertThat(assertThrows(Refusal.class, () -> memory.check(nodes, false)))
                .hasMessageContainingAll(
                        "node1 (rank 1) may lock 64M", "need 96M", "ulimit -l", "limits.conf", "Propagate")
                .hasMessageNotContaining("node0");

        List<Node> others = memory.check(nodes, true);
        assertThat(Preflight.findings(others, others, settings()))
                .map(Finding::id)
                .containsExactly("preflight:memlock/node1");
        assertThrows(Refusal.class, () -> memory.check(nodes.subList(1, 2), true));

        change(nodes, 1, 0, state(DOWN));
        assertThat(memory.check(nodes, false)).isEqualTo(nodes);
    }

    private List<Nic> filled(int rank) {
        return Inventories.census(nodes, settings("allow-missing")).get(rank).nics();
    }

    private static String refusal(List<Node> surveyed, String... settings) {
        return assertThrows(Refusal.class, () -> Inventories.census(surveyed, settings(settings)))
                .getMessage();
    }
}

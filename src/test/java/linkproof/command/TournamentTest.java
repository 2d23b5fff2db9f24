package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import linkproof.command.Printed.Row;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Test;

class TournamentTest {
    @Test
    void fiveNodesOfTwoNicsGiveEightySortedResults() {
        try (var fabric = TestFabric.emulated(5, 2)) {
            var outcomes = fabric.launch(Printed.asking("nicp2p --duration 10ms --parallel --tolerance off"))
                    .awaitAll();

            var report = Printed.by(outcomes.getFirst(), 0);
            assertThat(report.rows())
                    .hasSize(80)
                    .extracting(Row::bandwidth)
                    .isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(report.rows())
                    .extracting(row -> row.src() + ">" + row.dst())
                    .doesNotHaveDuplicates();
            assertThat(report.steps()).isEqualTo(20);
            assertThat(outcomes.subList(1, 5)).containsOnly(new Outcome(0, "", ""));
            assertThat(fabric.processes()).isEmpty();
        }
    }

    @Test
    void aNodeThatLacksANicIsNamedEveryRankIsRefusedAndNothingIsSent() {
        try (var fabric = TestFabric.emulated(3, 2)) {
            fabric.link(0, 1).remove();

            var outcomes = fabric.launch("nicp2p", "--nics", "nic*").awaitAll();

            Outcome outcome = outcomes.getFirst();
            assertThat(outcomes).extracting(Outcome::status).containsExactly(2, 2, 2);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains("node0", "nic0", "nic1").doesNotContain("node2");
            assertThat(fabric.link(1, 0).sentBytes() + fabric.link(0, 0).sentBytes())
                    .isZero();
        }
    }

    @Test
    void aRanksOwnNicListSetsItsRailOrder() {
        try (var fabric = TestFabric.emulated(2, 2)) {
            var ranks = fabric.ranks(Printed.asking("nicp2p --pairs rail --iterations 1 --tolerance off"))
                    .arguments(1, "--nics", "nic1,nic0");

            assertThat(Printed.by(ranks.startAll().await(), 0).rows())
                    .hasSize(4)
                    .allMatch(
                            row -> !row.json().at("/src/nic").equals(row.json().at("/dst/nic")));
        }
    }
}

package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import linkproof.command.Printed.Row;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TournamentTest {
    @ParameterizedTest
    @CsvSource({"--no-parallel, 80", "--parallel, 20"})
    void fiveNodesOfTwoNicsGiveEightySortedResults(String option, int steps) {
        try (var fabric = TestFabric.emulated(5, 2)) {
            var outcomes = fabric.launch(Printed.asking("nicp2p --duration 10ms " + option))
                    .awaitAll();

            var report = Printed.by(outcomes.getFirst(), 0);
            assertThat(report.rows())
                    .hasSize(80)
                    .extracting(Row::bandwidth)
                    .isSortedAccordingTo(Comparator.reverseOrder());
            assertThat(report.rows())
                    .extracting(row -> row.src() + ">" + row.dst())
                    .doesNotHaveDuplicates();
            assertThat(report.steps()).isEqualTo(steps);
            assertThat(outcomes.subList(1, 5)).containsOnly(new Outcome(0, "", ""));
            assertThat(fabric.processes()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void aNodeThatLacksANicIsNamedAndNothingIsSent(int odd) {
        try (var fabric = TestFabric.emulated(5, 2)) {
            fabric.link(odd, 1).remove();

            Outcome outcome =
                    fabric.launch("nicp2p", "--nics", "nic*").awaitAll().getFirst();

            assertThat(outcome.status()).isEqualTo(2);
            assertThat(outcome.out()).isEmpty();
            assertThat(outcome.err()).contains("node" + odd, "nic0", "nic1").doesNotContain("node2");
            assertThat(fabric.link(1, 0).sentBytes() + fabric.link(odd, 0).sentBytes())
                    .isZero();
        }
    }

    @Test
    void aRanksOwnNicListSetsItsRailOrder() {
        try (var fabric = TestFabric.emulated(2, 2)) {
            var ranks = fabric.ranks(Printed.asking("nicp2p --pairs rail --iterations 1"))
                    .arguments(1, "--nics", "nic1,nic0");

            assertThat(Printed.by(ranks.startAll().await(), 0).rows())
                    .hasSize(4)
                    .allMatch(
                            row -> !row.json().at("/src/nic").equals(row.json().at("/dst/nic")));
        }
    }
}

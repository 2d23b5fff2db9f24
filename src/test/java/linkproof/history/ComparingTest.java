package linkproof.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Supplier;
import linkproof.finding.Finding;
import linkproof.history.query.Difference;
import linkproof.history.query.RecordComparison;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

class ComparingTest extends OnAHistory {
    private static RecordComparison compare(Night before, Night after) {
        return RecordComparison.of(before.record(), after.record(), 0.05, 100);
    }

    @Test
    void noiseIsNoMoveWhateverTheRanksOfTheHosts() {
        RecordComparison same = compare(
                night().slow("node1", 0.8),
                night().slow("node1", 0.8).on("node5", "node4", "node3", "node2", "node1", "node0"));

        assertThat(same.verdict()).isEqualTo(Verdict.PASS);
        assertThat(same.nics()).filteredOn(move -> !move.series().isLoaded()).isEmpty();
        assertThat(same.findings()).isEmpty();
    }

    @Test
    void anEvenDropIsOneFindingAndListsNoNic() {
        RecordComparison drop = compare(
                night().exact(),
                night().exact().slow("", 0.93).with("", "firmware", "28.41").setting("paths", "4"));

        assertThat(drop.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(ids(drop.findings())).containsExactly("regression:slow");
        assertThat(drop.nics()).isEmpty();
        assertThat(text(drop))
                .contains(
                        "firmware from 28.39 to 28.41 on 12 NICs", "paths from unset to 4 (stage bandwidth)", "-7.0%");
    }

    @Test
    void theLargestMoveComesFirstWhicheverWayItGoesInBothCommands() {
        Night before = night().exact().slow("node1 nic0", 0.6);
        Night after = night().exact().slow("node3 nic1", 0.8).slow("node4 nic0", 0.98);
        add(before);
        add(after);

        RecordComparison records = compare(before, after);
        Difference stored = history.diff(1L, 2L, 100, 0.05);

        assertThat(ids(records.findings())).containsExactly("regression:slow/node3/nic1");
        assertThat(records.nics().stream()
                        .filter(move -> !move.series().isLoaded())
                        .map(move -> move.nic().toString())
                        .distinct())
                .containsExactly("node1 nic0", "node3 nic1");
        assertThat(stored.nics()).containsExactlyInAnyOrderElementsOf(records.nics());
        assertThat(stored.nics().getFirst().to())
                .isGreaterThan(stored.nics().getFirst().from());
        assertThat(stored.verdict()).isEqualTo(records.verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aRenamedHostIsKnownByItsCards() {
        Night before = night(3, 1).exact().with("node2 nic0", "guid", "card");
        Night after = night(3, 1)
                .exact()
                .on("node0", "node1", "new")
                .with("new nic0", "guid", "card")
                .slow("new", 0.5);

        assertThat(ids(compare(before, after).findings())).containsExactly("regression:slow/new/nic0");
    }

    @Test
    void aNicThatHasDiedIsWorseAndOneThatWasDeadAlreadyIsNot() {
        Supplier<Night> dead = () -> {
            Night night = night().rows(row -> touches(row, "node2 nic0") ? unreachable(row) : row);
            return night.finding(Finding.of(Finding.Kind.NIC, "unreachable")
                    .nic(night.end(2, 0))
                    .saying("Dead."));
        };

        assertThat(compare(night(), dead.get()).verdict()).isEqualTo(Verdict.FAIL);
        assertThat(compare(dead.get(), dead.get()).verdict()).isEqualTo(Verdict.PASS);
        assertThat(ids(compare(dead.get(), night()).cleared())).containsExactly("nic:unreachable/node2/nic0");
    }

    @Test
    void runsWithNothingInCommonAndALaterRunThatWasCutShortDoNotPass() {
        assertThat(compare(night(), night().on("a", "b", "c")).verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(compare(night(), night().interrupted()).verdict()).isEqualTo(Verdict.INCOMPLETE);
    }
}

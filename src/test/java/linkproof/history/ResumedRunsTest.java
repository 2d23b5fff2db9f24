package linkproof.history;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.history.store.StoredRun;
import linkproof.record.Conclusion;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

/** A run that comes to the history a second time, because it was resumed. */
class ResumedRunsTest extends OnAHistory {
    private static final Finding LOST =
            Finding.of(Kind.NODE, "lost").host("node3").saying("node3 is lost.");

    @Test
    void withTheSameFiguresItIsJudgedAgainAndTakesItsOwnPlace() {
        assertThat(add(new Night(0, 6, 2).finding(LOST)).verdict()).isEqualTo(Verdict.FAIL);

        Conclusion resumed = add(new Night(0, 6, 2));

        assertThat(resumed.verdict()).isEqualTo(Verdict.PASS);
        assertThat(resumed.findings()).isEmpty();
        assertThat(history.list(9).runs())
                .singleElement()
                .returns(1L, StoredRun::id)
                .returns(Verdict.PASS, run -> run.conclusion().verdict());
    }

    @Test
    void withMoreFiguresItStillCountsOnceTowardsABaseline() {
        add(new Night(0, 6, 2).finding(LOST).rows(row -> touches(row, "node3 nic0") ? unreachable(row) : row));
        add(new Night(0, 6, 2));
        add(new Night(1, 6, 2));

        assertThat(history.list(9).runs()).hasSize(2);
        assertThat(add(new Night(2, 6, 2)).notes())
                .anyMatch(note -> note.contains("no baseline yet") && note.contains("any NIC"));
    }

    @Test
    void itsSingleReadingDoesNotConfirmItself() {
        formBaselines();
        add(new Night(3, 6, 2).rows(WrongClockTest::slowUnderLoad).interrupted());

        assertThat(add(new Night(3, 6, 2).rows(WrongClockTest::slowUnderLoad)).verdict())
                .isEqualTo(Verdict.PASS);
        assertThat(add(new Night(4, 6, 2).rows(WrongClockTest::slowUnderLoad)).verdict())
                .isEqualTo(Verdict.FAIL);
    }

    @Test
    void anEarlierCopyOfItsRecordNeitherPassesNorReplacesIt() {
        add(new Night(0, 6, 2));

        assertThat(add(new Night(0, 6, 2).interrupted()).verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(history.list(9).runs())
                .singleElement()
                .returns(Verdict.PASS, run -> run.conclusion().verdict());
    }
}

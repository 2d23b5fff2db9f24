package linkproof.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    private static final Policy USUAL = new Policy(Severity.FAIL, false);

    @ParameterizedTest
    @CsvSource(textBlock = """
            # failed, slow, untried, missing, stopped
            0, 0, 0, 0, false, PASS
            0, 0, 0, 0, true,  INCOMPLETE
            0, 0, 0, 1, false, INCOMPLETE
            0, 0, 1, 0, false, INCOMPLETE
            0, 1, 0, 0, false, FAIL
            0, 1, 0, 1, true,  INCOMPLETE
            1, 0, 0, 0, false, FAIL
            1, 0, 0, 1, true,  FAIL
            """)
    void rowsAloneCanKeepARunFromPassing(
            long failed, long slow, long untried, long missing, boolean stopped, Verdict expected) {
        RowCounts rows = new RowCounts(failed, slow, untried, 0, missing > 0 ? Map.of("bandwidth", missing) : Map.of());

        assertThat(Verdict.of(rows, List.of(), List.of(), USUAL, stopped)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"FAIL, PASS", "WARN, FAIL"})
    void aWarningFailsOnlyIfThePolicySaysSo(Severity failOn, Verdict expected) {
        Finding warning = Finding.of(Finding.Kind.PREFLIGHT, "acs").warning().showing(new Figures.Acs(List.of("a")));

        assertThat(Verdict.of(RowCounts.NONE, List.of(warning), List.of(), new Policy(failOn, false), false))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"false, PASS", "true, INCOMPLETE"})
    void anIncidentCountsOnlyIfItCostARank(boolean droppedOut, Verdict expected) {
        Incident incident = new Incident(1, "node1", "engine-crashed", "Its engine crashed.", droppedOut);

        assertThat(Verdict.of(RowCounts.NONE, List.of(), List.of(incident), USUAL, false))
                .isEqualTo(expected);
    }
}

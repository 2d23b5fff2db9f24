package linkproof.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.history.regression.Attendance;
import linkproof.record.Conclusion;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

class ClearingTest extends OnAHistory {
    private static final String REGRESSION = "regression:slow/node2/nic1";

    @Test
    void anAbsentHostNeitherFailsTheRunNorLosesItsFinding() {
        formBaselines();
        add(night().slow("node2 nic1", 0.5));
        Conclusion absent = add(night().on("node0", "node1", "node3"));
        assertThat(absent.verdict()).isEqualTo(Verdict.PASS);
        assertThat(absent.cleared()).isEmpty();
        assertThat(absent.notes()).anyMatch(note -> note.contains(REGRESSION + " since 2026-03-04"));
        assertThat(only(add(night().slow("node2 nic1", 0.5))).age())
                .isEqualTo(new Age(Age.Novelty.ONGOING, Night.start(3)));
    }

    @Test
    void onlyAPassWithTheSameSettingsClearsARegression() {
        formBaselines();
        add(night().slow("node2 nic1", 0.5));
        assertThat(add(night().rows(row -> touches(row, "node2 nic1") ? unreachable(row) : row))
                        .cleared())
                .isEmpty();
        assertThat(add(night().reading()).cleared()).isEmpty();
        assertThat(add(night().interrupted()).cleared()).isEmpty();
        assertThat(add(night().slow("", 0.5)).cleared()).isEmpty();
        assertThat(ids(add(night()).cleared())).containsExactly(REGRESSION, "regression:slow");
    }

    @Test
    void hostsWithNoBaselineCannotClearTheFabric() {
        formBaselines();
        add(night().slow("", 0.7));
        assertThat(add(night().on("new0", "new1", "new2").slow("", 0.7)).cleared())
                .isEmpty();
    }

    @Test
    void theRunsOwnFindingsHaveAnAgeToo() {
        add(deadNic(night()));
        assertThat(only(add(deadNic(night()))).age()).isEqualTo(new Age(Age.Novelty.ONGOING, Night.start(0)));
        assertThat(add(night()).cleared())
                .singleElement()
                .extracting(Finding::age)
                .isEqualTo(new Age(Age.Novelty.CLEARED, Night.start(0)));
    }

    private static Night deadNic(Night night) {
        return night.rows(row -> touches(row, "node2 nic1") ? unreachable(row) : row)
                .finding(
                        Finding.of(Kind.NIC, "unreachable").nic(night.end(2, 1)).saying("Dead."));
    }

    @Test
    void aPairIsClearedOnlyByThatPair() {
        Night night = night(12, 1);
        add(night.rows(row -> row.stage().equals("bandwidth")
                                && row.src().rank() == 0
                                && row.dst().rank() == 1
                        ? unreachable(row)
                        : row)
                .finding(Finding.of(Kind.PAIR, "unreachable")
                        .pair(night.end(0, 0), night.end(1, 0))
                        .saying("Dead.")));
        assertThat(add(night(12, 1)).cleared()).isEmpty();
        day = 11;
        assertThat(add(night(12, 1)).cleared()).hasSize(1);
    }

    @Test
    void aRunThatDropsTheLimitDoesNotClearWhatTheLimitFound() {
        Night night = night().setting("expect-rate", "400Gb/s");
        add(night.finding(
                Finding.of(Kind.PREFLIGHT, "rate").nic(night.end(2, 1)).saying("200 Gb/s.")));
        assertThat(add(night()).cleared()).isEmpty();
        assertThat(add(night().setting("expect-rate", "400Gb/s")).cleared()).hasSize(1);
    }

    @Test
    void aRunThatComesOutOfOrderIsJudgedButClearsNothing() {
        formBaselines();
        day = 10;
        add(night().slow("node2 nic1", 0.5));
        assertThat(add(new Night(5, 6, 2)).cleared()).isEmpty();
        assertThat(add(new Night(6, 6, 2).slow("", 0.5)).verdict()).isEqualTo(Verdict.FAIL);
        Conclusion next = add(night().slow("node2 nic1", 0.5));
        assertThat(only(next).age()).isEqualTo(new Age(Age.Novelty.ONGOING, Night.start(10)));
        assertThat(next.cleared()).isEmpty();
    }

    @Test
    void aMissingHostFailsOnlyWhereItIsExpected() {
        add(night());
        assertThat(add(night(5, 2)).verdict()).isEqualTo(Verdict.PASS);
        Conclusion expected = add(night(5, 2).setting("expect-hosts", "history"));
        assertThat(expected.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(only(expected).id()).isEqualTo("node:missing/node5");
        assertThat(hosts(expected, Standing.UNTESTED)).containsExactly("node5");
        assertThat(ids(add(night().setting("expect-hosts", "history")).cleared()))
                .containsExactly("node:missing/node5");
    }

    @Test
    void aListOrACountOfHostsNeedsNoHistory() {
        Function<String, List<String>> found = expected ->
                ids(Attendance.check(night().setting("expect-hosts", expected).record(), List.of())
                        .conclusion()
                        .findings());
        assertThat(found.apply("node[0-5]")).isEmpty();
        assertThat(found.apply("6")).isEmpty();
        assertThat(found.apply("node[4-6]")).containsExactly("node:missing/node6");
        assertThat(found.apply("node[0-99]")).containsExactly("preflight:missing-hosts");
        assertThat(found.apply("7")).containsExactly("preflight:host-count");
    }
}

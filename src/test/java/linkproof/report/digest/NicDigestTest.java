package linkproof.report.digest;

import static linkproof.verdict.HostStatus.Standing.BAD;
import static linkproof.verdict.HostStatus.Standing.GOOD;
import static linkproof.verdict.HostStatus.Standing.INCONCLUSIVE;
import static linkproof.verdict.HostStatus.Standing.UNTESTED;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkproof.fabric.End;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.report.Runs;
import linkproof.report.digest.Samples.Range;
import linkproof.result.Attempt;
import linkproof.result.Header;
import linkproof.result.Status;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

class NicDigestTest {
    private static final RunRecord HEALTHY = SampleRuns.healthy(3, 2);
    private static final End LAST = Runs.nic(HEALTHY, 2, 1);
    private static final Finding SLOW = Finding.of(Kind.NIC, "slow").nic(LAST).saying("It is slow.");

    @Test
    void aNamedNicIsBadTheEndsOfAPairAreInDoubtAndTheirNeighboursAreGood() {
        assertThat(standings(SampleRuns.faulty())).containsExactly(GOOD, INCONCLUSIVE, GOOD, GOOD, GOOD, BAD);
    }

    @Test
    void aFailingNodeTakesAllItsNics() {
        Finding lost = Finding.of(Kind.NODE, "lost")
                .node(HEALTHY.header().inventory().get(1))
                .saying("It died.");

        assertThat(standings(Runs.failed(HEALTHY, lost))).containsExactly(GOOD, GOOD, BAD, BAD, GOOD, GOOD);
    }

    @Test
    void aFailureOfTheFabricOrARailClearsNoneOfItsNics() {
        Finding fabric = Finding.of(Kind.REGRESSION, "slow").saying("Everything is slower.");
        Finding rail = Finding.of(Kind.REGRESSION, "slow").rail(1).saying("The rail is slow.");

        assertThat(standings(Runs.failed(HEALTHY, fabric))).containsOnly(INCONCLUSIVE);
        assertThat(standings(Runs.failed(HEALTHY, rail)))
                .containsExactly(GOOD, INCONCLUSIVE, GOOD, INCONCLUSIVE, GOOD, INCONCLUSIVE);
    }

    @Test
    void aNicThatWasNeverTriedIsUntestedEvenOnAGoodHost() {
        RunRecord run = SampleRuns.withRows(
                HEALTHY,
                row -> row.src().equals(LAST) || row.dst().equals(LAST)
                        ? Attempt.failed(0, Status.SKIPPED, null, "Its port is down.")
                        : row.outcome());
        assertThat(standings(run).getLast()).isEqualTo(UNTESTED);
        assertThat(standings(new RunRecord(HEALTHY.header(), List.of(), HEALTHY.conclusion())))
                .containsOnly(UNTESTED);
    }

    @Test
    void aRunThatClearedNoHostClearsNoNic() {
        List<HostStatus> hosts = List.of(new HostStatus("node0", INCONCLUSIVE));
        Conclusion killed =
                new Conclusion(Verdict.INCOMPLETE, false, 0, hosts, List.of(), List.of(), List.of(), "Killed.");

        assertThat(standings(Runs.concluded(HEALTHY, killed))).containsOnly(INCONCLUSIVE);
    }

    @Test
    void theNeighbourOfABadNicIsNotClearedWhereAnythingElseMayBeWrong() {
        RunRecord failed = Runs.failed(HEALTHY, SLOW);
        Finding leaf = Finding.of(Kind.SWITCH, "slow").atSwitch("leaf2", null).saying("Its uplink is slow.");
        RunRecord ownFailure = SampleRuns.withRows(
                failed,
                row -> row.src().equals(Runs.nic(HEALTHY, 2, 0)) && row.dst().rank() == 0
                        ? row.outcome().judged(Status.SLOW, "Slow.")
                        : row.outcome());
        RunRecord neverReceived = new RunRecord(
                failed.header(),
                failed.results().stream().filter(row -> row.dst().rank() != 2).toList(),
                failed.conclusion());

        assertThat(standings(failed)).endsWith(GOOD, BAD);
        assertThat(standings(neverReceived)).endsWith(INCONCLUSIVE, BAD);
        assertThat(standings(ownFailure)).endsWith(INCONCLUSIVE, BAD);
        assertThat(standings(Runs.failed(HEALTHY, SLOW, leaf))).endsWith(INCONCLUSIVE, BAD);
    }

    @Test
    void aWarningCastsDoubtOnlyWhereWarningsFail() {
        Finding warning = Finding.of(Kind.NIC, "errors").nic(LAST).warning().saying("Symbol errors rose.");
        Conclusion warned = new Conclusion(
                Verdict.PASS, true, 0, HEALTHY.conclusion().hosts(), List.of(warning), List.of(), List.of(), null);
        Header was = HEALTHY.header();
        Header strict = new Header(
                1,
                was.version(),
                was.started(),
                was.preset(),
                Map.of("fail-on", "Warn"),
                was.stages(),
                was.inventory(),
                List.of(),
                List.of());

        assertThat(standings(Runs.concluded(HEALTHY, warned))).containsOnly(GOOD);
        assertThat(standings(new RunRecord(strict, HEALTHY.results(), warned))).endsWith(GOOD, INCONCLUSIVE);
    }

    @Test
    void figuresLeaveOutProbesAndASweepsSmallerMessages() {
        NicDigest probed = NicDigest.of(SampleRuns.faulty()).getLast();
        NicDigest swept = NicDigest.of(Runs.withLatencyAndSweep(HEALTHY)).getFirst();

        assertThat(probed.stages().get("bandwidth").received())
                .isEqualTo(new Range(48_020_000_000L, 48_040_000_000L, 48_200_000_000L));
        assertThat(swept.stages().get("sweep").sent().minimum()).isEqualTo(47_991_400_000L);
        assertThat(swept.stages().get("latency").latency()).isEqualTo(new Range(1_800, 1_805, 1_820));
        assertThat(swept.stages().get("latency").sent()).isNull();
    }

    private static List<Standing> standings(RunRecord run) {
        return NicDigest.of(run).stream().map(NicDigest::standing).toList();
    }
}

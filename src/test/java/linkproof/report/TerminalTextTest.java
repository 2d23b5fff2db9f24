package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import linkproof.fabric.Direction;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.record.SampleRuns;
import org.junit.jupiter.api.Test;

class TerminalTextTest {
    private final StringWriter text = new StringWriter();
    private final Page out = new Page(new PrintWriter(text), Screen.NONE);

    @Test
    void columnsLineUpAndThoseThatNoRowFillsAreLeftOut() {
        new Columns("Host", "GUID", "MTU", "State")
                .rightAligned(2)
                .row("a\tb", "", "4096", "up")
                .row("node10", "", "9", "")
                .print(out);

        assertThat(text).hasToString("""
                Host     MTU  State
                a<9>b   4096  up
                node10     9
                """);
    }

    @Test
    void findingsNameTheirPartOrElseTheirSuspects() {
        List<Suspect> suspects =
                List.of(new Suspect(0, "node0", "eth0", Direction.SEND), new Suspect(1, "node1", null, null));
        new FindingList(HostNames.of(List.of()), out)
                .print(List.of(
                        Finding.of(Kind.RAIL, "slow").rail(1).warning().saying("It reads 9.5 GB/s. Check\033 it."),
                        Finding.of(Kind.SWITCH, "unreachable")
                                .atSwitch("leaf1", null)
                                .saying("One.\nTwo."),
                        Finding.of(Kind.NIC, "corrupt").suspects(suspects).saying("Either end.")));

        assertThat(text).hasToString("""
                Findings
                  FAIL  switch leaf1: unreachable
                        One.
                        Two.
                  FAIL  nic: corrupt
                        Either end.
                        Suspects: node0 eth0 sending; node1
                  WARN  rail 1: slow
                        It reads 9.5 GB/s.
                        Check<1b> it.
                """);
    }

    @Test
    void noFindingsPrintNothing() {
        new FindingList(HostNames.of(List.of()), out).print(List.of());

        assertThat(text).hasToString("");
    }

    @Test
    void timingsNameTheSlowestRankOfEachPhase() {
        TimingsText.print(SampleRuns.faulty().conclusion().timings(), out);

        assertThat(text).hasToString("""
                Timings
                  Phase    Seconds  Slowest
                  join       0.410  rank 2 on node2
                  warm-up   12.500  rank 0 on node0
                  total     12.910
                """);
    }
}

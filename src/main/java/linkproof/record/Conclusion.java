package linkproof.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended: the last line of its record.
 *
 * @param unproven the number of measured rows whose path the counters could not prove
 * @param notes what the verdict does and does not cover, a sentence each
 * @param stopped why the run ended before its plan did
 */
public record Conclusion(
        Verdict verdict,
        boolean speedJudged,
        long unproven,
        List<HostStatus> hosts,
        List<Finding> findings,
        List<String> notes,
        List<Timing> timings,
        @Nullable String stopped) {

    /** The time that the slowest rank spent in a phase, summed over the run. */
    public record Timing(Phase phase, double seconds, int rank, String host) {}

    /** This conclusion for a run that fell short in some other way. A failure stays a failure. */
    public Conclusion incomplete(String why) {
        Verdict worse = verdict == Verdict.FAIL ? verdict : Verdict.INCOMPLETE;
        String reasons = stopped == null ? why : stopped + " " + why;
        return new Conclusion(worse, speedJudged, unproven, hosts, findings, notes, timings, reasons);
    }
}

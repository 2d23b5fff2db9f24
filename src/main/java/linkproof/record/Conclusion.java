package linkproof.record;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a run ended: the last line of its record.
 *
 * @param unproven the number of measured rows whose path the counters could not prove
 * @param notes what the verdict does and does not cover, a sentence each
 * @param stopped why the run ended before its plan did
 * @param cleared findings of earlier runs in the history, whose parts have now passed
 * @param trends from the history: the whole fabric's, and those of NICs with findings
 * @param intervals the course of each stage that ran for a set time, as a {@link Timeline} condenses it
 */
public record Conclusion(
        Verdict verdict,
        boolean speedJudged,
        long unproven,
        List<HostStatus> hosts,
        List<Finding> findings,
        List<String> notes,
        List<Timing> timings,
        @Nullable String stopped,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> cleared,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Trend> trends,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Interval> intervals) {

    public Conclusion {
        cleared = cleared == null ? List.of() : cleared;
        trends = trends == null ? List.of() : trends;
        intervals = intervals == null ? List.of() : intervals;
    }

    /** A conclusion that no history has added to. */
    public Conclusion(
            Verdict verdict,
            boolean speedJudged,
            long unproven,
            List<HostStatus> hosts,
            List<Finding> findings,
            List<String> notes,
            List<Timing> timings,
            @Nullable String stopped) {
        this(verdict, speedJudged, unproven, hosts, findings, notes, timings, stopped, List.of(), List.of(), List.of());
    }

    /** The time that the slowest rank spent in a phase, summed over the run. */
    public record Timing(Phase phase, double seconds, int rank, String host) {}

    /** This conclusion for a run that fell short in some other way. A failure stays a failure. */
    public Conclusion incomplete(String why) {
        Verdict worse = verdict == Verdict.FAIL ? verdict : Verdict.INCOMPLETE;
        String reasons = stopped == null ? why : stopped + " " + why;
        return new Conclusion(
                worse, speedJudged, unproven, hosts, findings, notes, timings, reasons, cleared, trends, intervals);
    }

    public Conclusion with(Timeline timeline) {
        return new Conclusion(
                verdict,
                speedJudged,
                unproven,
                hosts,
                findings,
                notes,
                timings,
                stopped,
                cleared,
                trends,
                timeline.intervals());
    }
}

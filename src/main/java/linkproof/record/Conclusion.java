package linkproof.record;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.finding.Finding;
import linkproof.result.Interval;
import linkproof.result.LinkReport;
import linkproof.result.NicTotals;
import linkproof.result.Timeline;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Incident;
import linkproof.verdict.Verdict;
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
 * @param links null where no link between switches is known
 * @param counters of the NICs on which one rose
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
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Incident> incidents,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Finding> cleared,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Trend> trends,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Interval> intervals,
        @Nullable LinkReport links,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<NicTotals> counters) {

    public Conclusion {
        incidents = incidents == null ? List.of() : incidents;
        cleared = cleared == null ? List.of() : cleared;
        counters = counters == null ? List.of() : counters;
        trends = trends == null ? List.of() : trends;
        intervals = intervals == null ? List.of() : intervals;
    }

    /** A conclusion with no incident, that no history has added to. */
    public Conclusion(
            Verdict verdict,
            boolean speedJudged,
            long unproven,
            List<HostStatus> hosts,
            List<Finding> findings,
            List<String> notes,
            List<Timing> timings,
            @Nullable String stopped) {
        this(
                verdict,
                speedJudged,
                unproven,
                hosts,
                findings,
                notes,
                timings,
                stopped,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                List.of());
    }

    /** The part of the run's wall time that went on a phase, and the rank that spent the most in it. */
    public record Timing(Phase phase, double seconds, int rank, String host) {}

    /** This conclusion for a run that fell short in some other way. A failure stays a failure. */
    public Conclusion incomplete(String why) {
        return amended(draft -> {
            draft.verdict = verdict.orWorse(Verdict.INCOMPLETE);
            draft.stopped = stopped == null ? why : stopped + " " + why;
        });
    }

    /** This conclusion for a run whose judging an incident cut short. It clears no host. */
    public Conclusion unjudged(String why, List<Incident> allIncidents) {
        return incomplete(why).amended(draft -> {
            draft.hosts = hosts.stream()
                    .map(host -> host.doubted("the run was not fully judged"))
                    .toList();
            draft.incidents = allIncidents;
        });
    }

    public Conclusion with(Verdict newVerdict, List<HostStatus> newHosts, List<Finding> newFindings) {
        return amended(draft -> {
            draft.verdict = newVerdict;
            draft.hosts = newHosts;
            draft.findings = newFindings;
        });
    }

    /** With these hosts as untested, unless it has them. */
    public Conclusion withAbsent(Collection<String> expected) {
        Set<String> rated = hosts.stream().map(HostStatus::host).collect(Collectors.toSet());
        Stream<HostStatus> absent = expected.stream()
                .filter(host -> !rated.contains(host))
                .map(host -> new HostStatus(host, Standing.UNTESTED, "it took no part in the run"));
        return with(verdict, Stream.concat(hosts.stream(), absent).toList(), findings);
    }

    public Conclusion with(Timeline timeline) {
        return amended(draft -> draft.intervals = timeline.intervals());
    }

    public Conclusion withHistory(
            boolean judgedSpeed, List<String> newNotes, List<Finding> nowCleared, List<Trend> newTrends) {
        return amended(draft -> {
            draft.speedJudged |= judgedSpeed;
            draft.notes = newNotes;
            draft.cleared = nowCleared;
            draft.trends = newTrends;
        });
    }

    public Conclusion withLinks(@Nullable LinkReport report) {
        return amended(draft -> draft.links = report);
    }

    public Conclusion noting(List<String> more) {
        return amended(draft -> draft.notes =
                Stream.concat(notes.stream(), more.stream()).distinct().toList());
    }

    private Conclusion amended(Consumer<Amendment> change) {
        Amendment draft = new Amendment();
        change.accept(draft);
        return new Conclusion(
                draft.verdict,
                draft.speedJudged,
                unproven,
                draft.hosts,
                draft.findings,
                draft.notes,
                timings,
                draft.stopped,
                draft.incidents,
                draft.cleared,
                draft.trends,
                draft.intervals,
                draft.links,
                counters);
    }

    /** What may change once the run has ended. */
    private final class Amendment {
        private Verdict verdict = verdict();
        private boolean speedJudged = speedJudged();
        private List<HostStatus> hosts = hosts();
        private List<Finding> findings = findings();
        private List<String> notes = notes();
        private @Nullable String stopped = stopped();
        private List<Incident> incidents = incidents();
        private List<Finding> cleared = cleared();
        private List<Trend> trends = trends();
        private List<Interval> intervals = intervals();
        private @Nullable LinkReport links = links();
    }
}

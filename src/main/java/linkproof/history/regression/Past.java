package linkproof.history.regression;

import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import linkproof.history.baseline.Baseline;
import linkproof.history.baseline.HardwareLog;
import linkproof.history.baseline.Track;
import linkproof.result.Header;

/**
 * What a history knows before a run.
 *
 * @param baselines those of the run's series
 * @param hosts when each was last in a run
 */
public record Past(
        Map<Track, Baseline> baselines, HardwareLog hardware, List<OpenFinding> open, Map<String, Instant> hosts) {
    /**
     * This past as a run with that start should see it. A time that has not yet come was stored under a wrong clock, so it
     * is no later than this run.
     */
    public Past asOf(Instant started, Instant now) {
        UnaryOperator<Instant> believed = time -> time.isAfter(now) && time.isAfter(started) ? started : time;
        Map<String, Instant> seen = new HashMap<>(hosts);
        seen.replaceAll((_, time) -> believed.apply(time));
        return new Past(
                baselines(baseline -> baseline.lastGoodAt(believed.apply(baseline.lastGood()))),
                hardware,
                open.stream()
                        .map(each -> new OpenFinding(
                                each.finding(),
                                believed.apply(each.firstSeen()),
                                believed.apply(each.lastSeen()),
                                each.terms()))
                        .toList(),
                seen);
    }

    /** This past for a run that has been here before, and whose readings must not confirm themselves. */
    public Past withoutDoubts() {
        return new Past(baselines(baseline -> baseline.doubting(false)), hardware, open, hosts);
    }

    private Map<Track, Baseline> baselines(UnaryOperator<Baseline> change) {
        Map<Track, Baseline> changed = new HashMap<>(baselines);
        changed.replaceAll((_, baseline) -> change.apply(baseline));
        return changed;
    }

    /** Whether a run comes out of order: one of its hosts has been in a later one. */
    boolean hasOvertaken(Header header) {
        return Attendance.namedHosts(header).stream()
                .anyMatch(host -> hosts.getOrDefault(host, Instant.MIN).isAfter(header.started()));
    }
}

package linkproof.history;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import linkproof.record.Header;

/**
 * What a history knows before a run.
 *
 * @param baselines those of the run's series
 * @param hosts when each was last in a run
 */
record Past(Map<Track, Baseline> baselines, HardwareLog hardware, List<OpenFinding> open, Map<String, Instant> hosts) {
    /** Whether a run comes out of order: one of its hosts has been in a later one. */
    boolean hasOvertaken(Header header) {
        return Attendance.namedHosts(header).stream()
                .anyMatch(host -> hosts.getOrDefault(host, Instant.MIN).isAfter(header.started()));
    }
}

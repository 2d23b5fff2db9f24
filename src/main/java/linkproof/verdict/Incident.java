package linkproof.verdict;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in linkproof or its set-up. It is logged and reported, and is never a host's fault.
 *
 * @param what a short word for scripts, such as {@code engine-crashed}
 * @param droppedOut whether it ended the rank's part in the run
 */
public record Incident(@Nullable Integer rank, @Nullable String host, String what, String message, boolean droppedOut) {
    /** For each rank whose part an incident ended, the first that did. */
    public static Map<Integer, Incident> dropOuts(List<Incident> incidents) {
        Map<Integer, Incident> byRank = new HashMap<>();
        for (Incident incident : incidents) {
            if (incident.droppedOut && incident.rank != null) {
                byRank.putIfAbsent(incident.rank, incident);
            }
        }
        return byRank;
    }
}

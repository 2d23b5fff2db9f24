package linkproof.fabric;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One rank and what it has. A run's nodes are listed by rank, and all have the same number of NICs.
 *
 * @param nics in rail order
 * @param leftOut the other ports, where the user named none
 * @param lockedMemoryBytes the limit on locked memory; null where none applies
 * @param cpus how many its engine may use
 * @param ucxSettings the site's {@code UCX_*} settings that passed through to the engine
 * @param lost why the rank takes no part: it never joined, died or froze
 */
public record Node(
        int rank,
        String host,
        List<Nic> nics,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LeftOut> leftOut,
        @Nullable Long lockedMemoryBytes,
        @Nullable Integer cpus,
        @Nullable String ucxVersion,
        Map<String, String> ucxSettings,
        @Nullable String lost) {

    public Node {
        leftOut = leftOut == null ? List.of() : leftOut;
    }

    public static Node of(int rank, String host, List<Nic> nics) {
        return new Node(rank, host, nics, List.of(), null, null, null, Map.of(), null);
    }

    /** For a message, since ranks may share a host. */
    public String hostAndRank() {
        return host + " (rank " + rank + ")";
    }

    public Node named(String name) {
        return new Node(rank, name, nics, leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, lost);
    }

    public Node withNics(List<Nic> newNics) {
        return new Node(
                rank, host, List.copyOf(newNics), leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, lost);
    }

    public Node leavingOut(List<LeftOut> ports) {
        return new Node(rank, host, nics, List.copyOf(ports), lockedMemoryBytes, cpus, ucxVersion, ucxSettings, lost);
    }

    public Node withLockedMemory(@Nullable Long bytes) {
        return new Node(rank, host, nics, leftOut, bytes, cpus, ucxVersion, ucxSettings, lost);
    }

    public Node withCpus(int count) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, count, ucxVersion, ucxSettings, lost);
    }

    public Node withUcx(String version, Map<String, String> settings) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, cpus, version, settings, lost);
    }

    public Node lostBecause(String why) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, why);
    }

    /** Whether a run on these nodes uses the loopback interface, and so measures no NIC. */
    public static boolean areOnLoopback(List<Node> nodes) {
        return nodes.stream().flatMap(node -> node.nics.stream()).anyMatch(Nic::isLoopback);
    }
}

package linkproof.fabric;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One rank and what it has. A run's nodes are listed by rank, and all have the same number of NICs.
 *
 * @param nics in rail order
 * @param lockedMemoryBytes the limit on locked memory; null where none applies
 * @param ucxSettings the site's {@code UCX_*} settings that passed through to the engine
 * @param lost why the rank takes no part: it never joined, died or froze
 */
public record Node(
        int rank,
        String host,
        List<Nic> nics,
        @Nullable Long lockedMemoryBytes,
        @Nullable String ucxVersion,
        Map<String, String> ucxSettings,
        @Nullable String lost) {

    public static Node of(int rank, String host, List<Nic> nics) {
        return new Node(rank, host, nics, null, null, Map.of(), null);
    }

    public Node named(String name) {
        return new Node(rank, name, nics, lockedMemoryBytes, ucxVersion, ucxSettings, lost);
    }

    public Node withNics(List<Nic> newNics) {
        return new Node(rank, host, List.copyOf(newNics), lockedMemoryBytes, ucxVersion, ucxSettings, lost);
    }

    public Node withUcx(String version, Map<String, String> settings) {
        return new Node(rank, host, nics, lockedMemoryBytes, version, settings, lost);
    }

    public Node lostBecause(String why) {
        return new Node(rank, host, nics, lockedMemoryBytes, ucxVersion, ucxSettings, why);
    }
}

package linkproof.fabric;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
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
 * @param neighbours those that its lldpd has heard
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
        @Nullable String lost,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<LldpNeighbour> neighbours) {

    public Node {
        leftOut = leftOut == null ? List.of() : leftOut;
        neighbours = neighbours == null ? List.of() : neighbours;
    }

    private static final String STAND_IN = "rank";
    private static final String LEFT_OUT = "was left out";

    public static Node of(int rank, String host, List<Nic> nics) {
        return new Node(rank, host, nics, List.of(), null, null, null, Map.of(), null, List.of());
    }

    /** For a message, since ranks may share a host. */
    public String hostAndRank() {
        return host + " (rank " + rank + ")";
    }

    public Node named(String name) {
        return new Node(rank, name, nics, leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, lost, neighbours);
    }

    public Node withNics(List<Nic> newNics) {
        return new Node(
                rank,
                host,
                List.copyOf(newNics),
                leftOut,
                lockedMemoryBytes,
                cpus,
                ucxVersion,
                ucxSettings,
                lost,
                neighbours);
    }

    public Node leavingOut(List<LeftOut> ports) {
        return new Node(
                rank,
                host,
                nics,
                List.copyOf(ports),
                lockedMemoryBytes,
                cpus,
                ucxVersion,
                ucxSettings,
                lost,
                neighbours);
    }

    public Node withLockedMemory(@Nullable Long bytes) {
        return new Node(rank, host, nics, leftOut, bytes, cpus, ucxVersion, ucxSettings, lost, neighbours);
    }

    public Node withCpus(int count) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, count, ucxVersion, ucxSettings, lost, neighbours);
    }

    public Node withUcx(String version, Map<String, String> settings) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, cpus, version, settings, lost, neighbours);
    }

    public Node hearing(List<LldpNeighbour> heard) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, lost, heard);
    }

    public Node lostBecause(String why) {
        return new Node(rank, host, nics, leftOut, lockedMemoryBytes, cpus, ucxVersion, ucxSettings, why, neighbours);
    }

    /** A rank that has not joined, and so has not told its host's name. */
    public static Node standingInFor(int rank) {
        return of(rank, STAND_IN + rank, List.of());
    }

    public static boolean mayNameAStandIn(String host) {
        return host.matches(STAND_IN + "\\d+");
    }

    public boolean standsIn() {
        return lost != null && host.equals(STAND_IN + rank);
    }

    /** It takes no part, by choice and through no fault. */
    public Node leftOutOfTheRun() {
        return lostBecause(LEFT_OUT);
    }

    public boolean takesNoPartByChoice() {
        return LEFT_OUT.equals(lost);
    }

    /** Whether a run on these nodes uses the loopback interface, and so measures no NIC. */
    public static boolean areOnLoopback(List<Node> nodes) {
        return nodes.stream().flatMap(node -> node.nics.stream()).anyMatch(Nic::isLoopback);
    }

    /** The rail of another of its NICs that has this MAC address, which the NIC on this rail has not. */
    public OptionalInt otherNicWith(@Nullable String mac, int rail) {
        return mac == null || mac.equals(nics.get(rail).details().mac())
                ? OptionalInt.empty()
                : IntStream.range(0, nics.size())
                        .filter(other -> mac.equals(nics.get(other).details().mac()))
                        .findFirst();
    }
}

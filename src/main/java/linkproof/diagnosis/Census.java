package linkproof.diagnosis;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.NicPattern;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.units.ByteSize;

/** Decides, before any traffic, whether the ranks and their NICs make a cluster that can be measured. */
public final class Census {
    private static final String OR_ALLOW_MISSING = "--allow-missing measures the rest.";

    private Census() {}

    /**
     * The nodes by rank, all with the same number of NICs. With {@code --allow-missing}, absent NICs fill the gaps.
     *
     * @param surveyed by rank; one that never joined has {@link Node#lost} set
     * @throws Refusal if ranks or NICs are missing, shared, or too unlike to compare
     */
    public static List<Node> take(List<Node> surveyed, Settings settings) {
        boolean allowMissing = settings.get(Keys.ALLOW_MISSING);
        List<Node> joined =
                surveyed.stream().filter(node -> node.lost() == null).toList();
        if (joined.isEmpty() || (joined.size() < surveyed.size() && !allowMissing)) {
            throw neverJoined(surveyed);
        }
        requireRealNames(joined);
        requireSomeNic(joined, settings);
        requireFruitfulGlobs(joined, settings.find(Keys.NICS).orElse(List.of()));
        requireOwnNics(joined);
        RailPositions positions =
                new RailPositions(joined, settings.find(Keys.EXPECT_NICS).orElse(0));
        List<Node> complete = joined.stream().filter(positions::isComplete).toList();
        if (complete.size() < joined.size() && !allowMissing) {
            List<Node> odd =
                    joined.stream().filter(node -> !positions.isComplete(node)).toList();
            throw new Refusal(Roster.lines(odd, positions::difference) + "\nCheck `lspci` on "
                    + (odd.size() == 1 ? odd.getFirst().host() : "those nodes")
                    + ", or choose the NICs with --nics. " + OR_ALLOW_MISSING);
        }
        if (!settings.isSet(Keys.NICS) && !settings.isSet(Keys.NIC_FILTER)) {
            NicGroups.requireAlike(complete);
        }
        return surveyed.stream().map(positions::fill).toList();
    }

    /** Refuses a locked-memory limit that cannot hold the buffers of a node's working NICs. */
    public static void requireLockedMemory(List<Node> nodes, long bytesPerNic) {
        List<Node> tooLow = nodes.stream()
                .filter(node -> node.lost() == null)
                .filter(node -> limit(node) < need(node, bytesPerNic))
                .toList();
        if (!tooLow.isEmpty()) {
            throw new Refusal(Roster.lines(
                            tooLow,
                            node -> Roster.node(node) + " may lock " + new ByteSize(limit(node))
                                    + " of memory, and its RDMA buffers need " + wholeMebibytes(need(node, bytesPerNic))
                                    + ".")
                    + "\nRun `ulimit -l unlimited` before linkproof. If that is denied, put `* - memlock unlimited` in"
                    + " /etc/security/limits.conf and log in again.\nUnder Slurm, give slurmd LimitMEMLOCK=infinity and"
                    + " set PropagateResourceLimitsExcept=MEMLOCK in slurm.conf. In a container, add CAP_IPC_LOCK.");
        }
    }

    private static long limit(Node node) {
        return Objects.requireNonNullElse(node.lockedMemoryBytes(), Long.MAX_VALUE);
    }

    private static long need(Node node, long bytesPerNic) {
        return bytesPerNic * node.nics().stream().filter(Nic::isUp).count();
    }

    private static ByteSize wholeMebibytes(long bytes) {
        return new ByteSize(Math.ceilDiv(bytes, 1L << 20) << 20);
    }

    private static Refusal neverJoined(List<Node> surveyed) {
        List<Node> lost = surveyed.stream().filter(node -> node.lost() != null).toList();
        Map<String, List<Node>> byReason = lost.stream()
                .collect(Collectors.groupingBy(
                        node -> String.valueOf(node.lost()), LinkedHashMap::new, Collectors.toList()));
        return new Refusal(lost.size() + " of " + Roster.count(surveyed.size(), "rank") + " did not join.\n"
                + Roster.lines(
                        byReason.entrySet(), group -> Roster.of(group.getValue(), Roster::node) + ": " + group.getKey())
                + "\nCheck that every rank started and can reach the coordinator, or raise --join-timeout."
                + (lost.size() < surveyed.size() ? " " + OR_ALLOW_MISSING : ""));
    }

    /** A NIC that every node lacks is a slip of the pen, which must not become a finding against every node. */
    private static void requireRealNames(List<Node> joined) {
        Node first = joined.getFirst();
        for (Nic nic : first.nics()) {
            boolean nowhere = joined.stream()
                    .allMatch(node -> node.nics().stream()
                            .anyMatch(
                                    other -> !other.isPresent() && other.name().equals(nic.name())));
            if (nowhere) {
                throw new Refusal("No node has a NIC named '" + nic.name() + "'.\n" + Roster.node(first) + ": "
                        + nic.problem() + "\nCorrect --nics.");
            }
        }
    }

    private static void requireSomeNic(List<Node> joined, Settings settings) {
        if (joined.stream().flatMap(node -> node.nics().stream()).anyMatch(Nic::isPresent)) {
            return;
        }
        String where = joined.size() == 1 ? joined.getFirst().host() : "any of the " + joined.size() + " nodes";
        List<Node> misnamed =
                joined.stream().filter(node -> !node.nics().isEmpty()).toList();
        if (!misnamed.isEmpty()) {
            throw new Refusal("None of the NICs that --nics names is on " + where + ".\n"
                    + Roster.lines(
                            misnamed,
                            node -> Roster.node(node) + ": "
                                    + node.nics().getFirst().problem()));
        }
        boolean rdma = settings.get(Keys.TRANSPORT) == Transport.RDMA;
        throw new Refusal("There are no NICs to measure on " + where + ": no "
                + (rdma ? "RDMA device was found" : "interface was found but loopback and bridges")
                + Stream.of(Keys.EXCLUDE_NICS, Keys.NIC_FILTER, Keys.NIC_PORT)
                        .filter(settings::isSet)
                        .map(setting -> ", or " + setting.flag() + " leaves none")
                        .collect(Collectors.joining("", "", ".\n"))
                + (rdma
                        ? "Check `ibv_devices` and the driver, or measure network interfaces with --transport tcp."
                        : "Check `ip address`, or name an interface with --nics."));
    }

    /** A mistyped glob beside a good one would leave its NICs unmeasured in a run that passes. */
    private static void requireFruitfulGlobs(List<Node> joined, List<String> names) {
        for (String name : names) {
            NicPattern pattern = new NicPattern(name);
            if (pattern.isGlob()
                    && joined.stream()
                            .flatMap(node -> node.nics().stream())
                            .noneMatch(nic -> nic.isPresent() && pattern.matches(nic.device()))) {
                throw new Refusal(
                        "'" + name + "' in --nics selects no NIC on any node. `linkproof nics` lists their names.");
            }
        }
    }

    private static void requireOwnNics(List<Node> joined) {
        Map<String, Node> owners = new HashMap<>();
        for (Node node : joined) {
            for (Nic nic : node.nics()) {
                Node owner = nic.identity() == null ? null : owners.putIfAbsent(nic.identity(), node);
                if (owner != null) {
                    throw new Refusal("Ranks " + owner.rank() + " and " + node.rank() + " both claim " + nic.name()
                            + " on " + node.host() + ", so traffic between them would not cross the fabric.\n"
                            + "Start one rank on each node (srun --ntasks-per-node=1, mpirun --map-by node),"
                            + " or give each rank its own --nics.");
                }
            }
        }
    }
}

package linkproof.fabric;

import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import linkproof.glue.Interfaces;
import org.jspecify.annotations.Nullable;

/** What this node has, read from sysfs and procfs without loading UCX. Thread-safe. */
public final class Inventory {
    private static final Pattern SOFT_MEMLOCK = Pattern.compile("Max locked memory +(\\d+)");
    private static final Pattern EFFECTIVE_CAPABILITIES = Pattern.compile("CapEff:\\s+(\\p{XDigit}{1,16})");
    private static final Pattern INITIAL_USER_NAMESPACE = Pattern.compile("0\\s+0\\s+4294967295");
    private static final long CAP_IPC_LOCK = 1L << 14;

    private final SysfsFolder root;
    private final Supplier<Map<String, List<InetAddress>>> addresses;

    /** An inventory of the tree that has {@code sys} and {@code proc} under this root. */
    Inventory(Path root, Supplier<Map<String, List<InetAddress>>> addresses) {
        this.root = new SysfsFolder(root);
        this.addresses = addresses;
    }

    public static Inventory local() {
        return new Inventory(Path.of("/"), Interfaces::addresses);
    }

    /** The kernel's name for this node, with no DNS look-up. */
    public String hostName() {
        return root.text("proc/sys/kernel/hostname").orElse("unnamed");
    }

    /** This node's ports. One that is down, or named but absent, keeps its position. */
    public NodeSurvey survey(int rank, NicChoice choice) {
        Node node = Node.of(rank, hostName(), List.of()).withLockedMemory(lockedMemoryBytes());
        String bootId = root.text("proc/sys/kernel/random/boot_id").orElse(null);
        if (choice.transport() != Transport.RDMA) {
            return new NicSelection<>(choice, new TcpPorts(root, addresses.get(), bootId), RdmaPort.all(root))
                    .of(node, List.of());
        }
        RdmaPorts ports = new RdmaPorts(root, choice, bootId);
        return new NicSelection<>(choice, ports, NetInterface.all(root)).of(node, ports.cardsWithoutADevice());
    }

    /** The NICs of a run, each with its nearest GPU if the node has any. */
    public List<Nic> withGpus(List<Nic> nics) {
        return new Gpus(root).nearest(nics);
    }

    /**
     * The NIC with its link state and link-down count read again. This takes a NIC out of service, and never puts one
     * back: to see whether a link has returned, refresh the NIC as it was surveyed.
     */
    public Nic refresh(Nic nic, Transport transport) {
        if (!nic.isUp()) {
            return nic;
        }
        LocalPort link = transport == Transport.RDMA ? RdmaPort.of(root, nic) : new NetInterface(root, nic.device());
        Nic counted = link.linkDowns().map(nic::withLinkDowns).orElse(nic);
        return link.whyDown()
                .map(why -> counted.outOfService(Nic.State.DOWN, why))
                .orElse(counted);
    }

    private @Nullable Long lockedMemoryBytes() {
        Optional<Long> limit = root.find("proc/self/limits", SOFT_MEMLOCK).flatMap(SysfsFolder::whole);
        return mayLockAnyAmount() ? null : limit.orElse(null);
    }

    /** The root of a rootless container has the capability too, but the kernel honours it only outside. */
    private boolean mayLockAnyAmount() {
        boolean capable = root.find("proc/self/status", EFFECTIVE_CAPABILITIES)
                .filter(mask -> (Long.parseUnsignedLong(mask, 16) & CAP_IPC_LOCK) != 0)
                .isPresent();
        return capable
                && root.text("proc/self/uid_map")
                        .map(INITIAL_USER_NAMESPACE.asMatchPredicate()::test)
                        .orElse(true);
    }
}

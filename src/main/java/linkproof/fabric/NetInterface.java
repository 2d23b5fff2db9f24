package linkproof.fabric;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import linkproof.fabric.Nic.State;
import org.jspecify.annotations.Nullable;

/** An interface under {@code /sys/class/net}. */
record NetInterface(Folder root, String name) implements Link {
    private static final String CLASS = "sys/class/net";
    private static final Map<String, String> LINK_LAYERS = Map.of("1", "Ethernet", "32", "InfiniBand");
    /** The states in which the kernel sets IFF_RUNNING, which UCX requires. Loopback is always "unknown". */
    private static final Set<String> RUNNING = Set.of("up", "unknown");

    static List<NetInterface> all(Folder root) {
        return root.in(CLASS).list().stream()
                .filter(name -> !name.equals("bonding_masters"))
                .map(name -> new NetInterface(root, name))
                .toList();
    }

    @Override
    public String device() {
        return name;
    }

    @Override
    public Optional<PciFunction> pciFunction() {
        return PciFunction.of(folder());
    }

    @Override
    public Optional<String> whyDown() {
        if (!folder().exists()) {
            return Optional.of("The interface has gone from the node. Check `dmesg` and `ip link`.");
        }
        // The carrier changes at once, and the operational state up to a second later.
        Optional<Long> carrier = folder().number("carrier");
        if (carrier.equals(Optional.of(0L))) {
            return Optional.of("The interface has no carrier. Check its cable and switch port.");
        }
        return folder().text("operstate")
                .filter(state -> !RUNNING.contains(state))
                .map(state -> "The interface is " + state + ". Check `ip link show " + name + "`.");
    }

    @Override
    public Optional<Long> linkDowns() {
        return folder().number("carrier_down_count");
    }

    /**
     * Whether to measure it when the user names no NICs. Members of a bond or bridge carry no TCP of their own, and
     * kernel modules leave idle interfaces such as {@code tunl0} and {@code ifb0} in every namespace.
     */
    boolean isWorthMeasuring(List<InetAddress> addresses) {
        if (isLoopback() || folder().has("bridge")) {
            return false;
        }
        boolean idle = isSoftware() && whyDown().isPresent();
        return address(addresses).isPresent() || !(folder().has("master") || idle);
    }

    Nic describe(@Nullable String bootId, List<InetAddress> addresses) {
        Optional<String> down = whyDown();
        Optional<PciFunction> pci = pciFunction();
        Nic nic = new Nic(
                name,
                name,
                down.isEmpty() ? State.UP : State.DOWN,
                down.orElse(null),
                bootId == null || isLoopback() ? null : identity(bootId),
                isSoftware(),
                isSoftware() || down.isPresent() ? null : rateBitsPerSecond(),
                folder().text("type").map(LINK_LAYERS::get).orElse(null),
                folder().number("mtu").map(Long::intValue).orElse(null),
                address(addresses).map(InetAddress::getHostAddress).orElse(null),
                null,
                null,
                null,
                pci.map(PciFunction::describe).orElse(null),
                pci.flatMap(PciFunction::numaNode).orElse(null),
                linkDowns().orElse(null),
                null);
        if (nic.isUp() && nic.address() == null) {
            return nic.outOfService(
                    State.UNUSABLE,
                    "It has no IP address that TCP can use. Give it one, or leave it out with --exclude-nics.");
        }
        return nic;
    }

    /** UCX's choice: the first that is not link-local, IPv4 before IPv6. */
    private static Optional<InetAddress> address(List<InetAddress> addresses) {
        return addresses.stream()
                .filter(address -> !address.isLinkLocalAddress())
                .sorted(Comparator.comparing(address -> address instanceof Inet6Address))
                .findFirst();
    }

    private String identity(String bootId) {
        String namespace = root.linkText("proc/self/ns/net").orElse("");
        return String.join(
                "/", bootId, namespace, name, folder().text("address").orElse(""));
    }

    private @Nullable Long rateBitsPerSecond() {
        // Old kernels print an unknown speed as the largest unsigned number.
        return folder().number("speed")
                .filter(megabits -> megabits > 0 && megabits < Integer.MAX_VALUE)
                .map(megabits -> megabits * 1_000_000)
                .orElse(null);
    }

    private boolean isLoopback() {
        return name.equals("lo");
    }

    /** A bond has no device either, but its speed is that of its live members. */
    private boolean isSoftware() {
        return !folder().has("device") && !folder().has("bonding");
    }

    private Folder folder() {
        return root.in(CLASS).in(name);
    }
}

package linkproof.fabric;

import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.LeftOut.Reason;
import org.jspecify.annotations.Nullable;

/** A node's network interfaces, and which of them are there for traffic between nodes. */
final class TcpPorts implements Ports<NetInterface> {
    private final List<NetInterface> interfaces;
    private final Map<String, List<InetAddress>> addresses;
    private final List<PciFunction> gpus;
    private final @Nullable String bootId;
    private final Set<PciFunction> functions;
    private final boolean hasHardware;

    TcpPorts(SysfsFolder root, Map<String, List<InetAddress>> addresses, @Nullable String bootId) {
        this.addresses = addresses;
        this.bootId = bootId;
        interfaces = NetInterface.all(root);
        gpus = new Gpus(root).all();
        functions =
                interfaces.stream().flatMap(link -> link.pciFunction().stream()).collect(Collectors.toSet());
        hasHardware = interfaces.stream().anyMatch(link -> link.hardware().isPresent());
    }

    @Override
    public List<NetInterface> all() {
        return interfaces;
    }

    @Override
    public Optional<Reason> whyUnfit(NetInterface link) {
        boolean besideItsParent = link.pciFunction()
                .flatMap(PciFunction::parent)
                .filter(functions::contains)
                .isPresent();
        return besideItsParent ? Optional.of(Reason.SHARES_A_PORT) : link.whyUnfit(addresses, hasHardware);
    }

    @Override
    public Candidate describe(NetInterface link) {
        return new Candidate(
                link.describe(bootId, addresses.getOrDefault(link.name(), List.of())),
                link.cabledBitsPerSecond(),
                link.card().map(function -> function.card(gpus)).orElse(null),
                null);
    }
}

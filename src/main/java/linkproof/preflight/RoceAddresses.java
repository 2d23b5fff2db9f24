package linkproof.preflight;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import linkproof.fabric.GidKind;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import org.jspecify.annotations.Nullable;

/** Finds the RoCE ports whose address is of another kind than their rail's. No transfer could reach them. */
final class RoceAddresses {
    private RoceAddresses() {}

    /** The nodes with such ports out of service. A lone node's ports are each other's peers, if they are of one fabric. */
    static List<Node> check(List<Node> nodes, boolean oneFabric) {
        int rails = nodes.getFirst().nics().size();
        List<Optional<GidKind>> usual = IntStream.range(0, rails)
                .mapToObj(rail -> new Votes<GidKind>(
                                nodes.size() == 1 && oneFabric
                                        ? nodes.getFirst().nics()
                                        : RailPositions.onRail(nodes, rail),
                                RoceAddresses::kind)
                        .usualBest())
                .toList();
        return nodes.stream()
                .map(node -> node.withNics(IntStream.range(0, rails)
                        .mapToObj(rail -> usual.get(rail)
                                .map(kind -> heldTo(kind, node.nics().get(rail)))
                                .orElse(node.nics().get(rail)))
                        .toList()))
                .toList();
    }

    private static Nic heldTo(GidKind usual, Nic nic) {
        GidKind own = kind(nic);
        return own == null || own == usual
                ? nic
                : nic.outOfService(
                        Nic.State.UNUSABLE,
                        "Its GID table offers " + own + ", and its peers have " + usual
                                + ". Check the address of its network interface, with `ip address` and `rdma link`.");
    }

    private static @Nullable GidKind kind(Nic nic) {
        return nic.isUp() && "Ethernet".equals(nic.linkLayer()) ? GidKind.of(nic.gid()) : null;
    }
}

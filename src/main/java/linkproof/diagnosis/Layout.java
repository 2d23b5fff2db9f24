package linkproof.diagnosis;

import static linkproof.diagnosis.Part.ANY;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.diagnosis.Part.Scope;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.preflight.Ceilings;
import linkproof.schedule.Transfer;
import linkproof.topology.Topology;
import linkproof.topology.Topology.Cable;

/**
 * The fabric as numbered one-way links. Each NIC has a link out and a link in, and so has each leaf switch on each of
 * its rails, towards the spine. A transfer crosses two links, or four between leaves, and a part is a set of links.
 */
final class Layout {
    private final List<Node> nodes;
    private final Topology topology;
    private final Map<Port, Integer> miswired;
    private final int rails;
    private final List<Port> ports = new ArrayList<>();
    private final boolean[] inService;
    private final int[] leafOfPort;

    private final List<String> leafNames = new ArrayList<>();
    private final List<List<Port>> portsOfLeaf = new ArrayList<>();
    private final List<Boolean> leafSpansRails;

    Layout(List<Node> nodes, Topology topology) {
        this(nodes, topology, Map.of());
    }

    private Layout(List<Node> nodes, Topology topology, Map<Port, Integer> miswired) {
        this.miswired = miswired;
        this.nodes = nodes;
        this.topology = topology;
        rails = nodes.stream().mapToInt(node -> node.nics().size()).max().orElse(0);
        inService = new boolean[portCount()];
        leafOfPort = new int[portCount()];

        Arrays.fill(leafOfPort, ANY);
        Map<String, Integer> leafByName = new HashMap<>();
        for (Node node : nodes) {
            for (int rail = 0; rail < node.nics().size(); rail++) {
                Port port = new Port(node.rank(), rail);
                Nic nic = nic(port);

                if (node.lost() == null && nic.isUp()) {
                    inService[index(port)] = true;
                    ports.add(port);
                    cable(new Port(node.rank(), rail(port)))
                            .ifPresent(cable ->
                                    plugIn(port, leafByName.computeIfAbsent(cable.switchName(), this::addLeaf)));
                }
            }
        }
        leafSpansRails = portsOfLeaf.stream()
                .map(members -> members.stream().anyMatch(port -> rail(port) != rail(members.getFirst())))
                .toList();
    }

    /** The fabric as it is really cabled, given the rails that some NICs were found on. */
    Layout recabled(Map<Port, Integer> railsFound) {
        return railsFound.isEmpty() ? this : new Layout(nodes, topology, railsFound);
    }

    private int addLeaf(String name) {
        leafNames.add(name);
        portsOfLeaf.add(new ArrayList<>());
        return leafNames.size() - 1;
    }

    private void plugIn(Port port, int leaf) {
        leafOfPort[index(port)] = leaf;
        portsOfLeaf.get(leaf).add(port);
    }

    List<Node> nodes() {
        return nodes;
    }

    int rails() {
        return rails;
    }

    /** Those in service. */
    List<Port> ports() {
        return ports;
    }

    int portCount() {
        return nodes.size() * rails;
    }

    int index(Port port) {
        return port.rank() * rails + port.rail();
    }

    Nic nic(Port port) {
        return nodes.get(port.rank()).nics().get(port.rail());
    }

    /** What each port should carry, by its index. See {@link Ceilings#expected}. */
    long[] ceilings(boolean together) {
        Ceilings ceilings = new Ceilings(nodes, together);
        return IntStream.range(0, portCount())
                .mapToLong(index -> ceilings.expected(nodes.get(index / rails), index % rails))
                .toArray();
    }

    End end(Port port) {
        return End.of(nodes.get(port.rank()), port.rail());
    }

    Optional<Cable> cable(Port port) {
        return topology.isKnown() ? topology.cable(nodes.get(port.rank()), port.rail()) : Optional.empty();
    }

    boolean inService(Port port) {
        return inService[index(port)];
    }

    boolean inService(Transfer transfer) {
        return inService(transfer.src()) && inService(transfer.dst());
    }

    /** The rail that a NIC is plugged into, which is its position unless it is miswired. */
    int rail(Port port) {
        return miswired.isEmpty() ? port.rail() : miswired.getOrDefault(port, port.rail());
    }

    boolean crossesRails(Transfer transfer) {
        return rail(transfer.src()) != rail(transfer.dst());
    }

    /** {@link Part#ANY} where the topology does not say. */
    int leaf(Port port) {
        return leafOfPort[index(port)];
    }

    String leafName(int leaf) {
        return leafNames.get(leaf);
    }

    List<Port> portsOfLeaf(int leaf) {
        return leaf == ANY ? List.of() : portsOfLeaf.get(leaf);
    }

    /** Both links of each NIC in service. */
    IntStream nicLinks() {
        return ports.stream().flatMapToInt(port -> IntStream.of(out(port), in(port)));
    }

    int linkCount() {
        return 2 * (portCount() + leafNames.size() * rails);
    }

    int out(Port port) {
        return 2 * index(port);
    }

    int in(Port port) {
        return out(port) + 1;
    }

    static Direction direction(int link) {
        return link % 2 == 0 ? Direction.SEND : Direction.RECEIVE;
    }

    boolean isOfANic(int link) {
        return link < 2 * portCount();
    }

    Port port(int nicLink) {
        return new Port(nicLink / 2 / rails, nicLink / 2 % rails);
    }

    /** The NICs that use a link: its own, or those of one rail of a leaf. */
    List<Port> portsBehind(int link) {
        return isOfANic(link) ? List.of(port(link)) : ports(Part.shared(Scope.UPLINK, link / 2 % rails, leafOf(link)));
    }

    private int leafOf(int uplink) {
        return (uplink / 2 - portCount()) / rails;
    }

    boolean crossesLeaves(Transfer transfer) {
        return leaf(transfer.src()) != leaf(transfer.dst())
                && leaf(transfer.src()) != ANY
                && leaf(transfer.dst()) != ANY;
    }

    int[] path(Transfer transfer) {
        Port src = transfer.src();
        Port dst = transfer.dst();
        return crossesLeaves(transfer)
                ? new int[] {out(src), in(dst), up(src), up(dst) + 1}
                : new int[] {out(src), in(dst)};
    }

    private int up(Port port) {
        return 2 * (portCount() + leaf(port) * rails + rail(port));
    }

    /** The NICs in service that a part holds or serves. */
    List<Port> ports(Part part) {
        Stream<Port> wider;
        if (part.rank() != ANY) {
            wider = IntStream.range(0, rails)
                    .mapToObj(rail -> new Port(part.rank(), rail))
                    .filter(this::inService);
        } else {
            wider = part.leaf() == ANY ? ports.stream() : portsOfLeaf(part.leaf()).stream();
        }
        return wider.filter(
                        port -> part.rail() == ANY || part.rail() == (part.rank() == ANY ? rail(port) : port.rail()))
                .toList();
    }

    int[] links(Part part, Direction direction) {
        IntStream outward = part.scope().isAboveTheLeaves()
                ? ports(part).stream()
                        .filter(port -> leaf(port) != ANY)
                        .mapToInt(this::up)
                        .distinct()
                : ports(part).stream().mapToInt(this::out);
        return switch (direction) {
            case SEND -> outward.toArray();
            case RECEIVE -> outward.map(link -> link + 1).toArray();
            case BOTH -> outward.flatMap(link -> IntStream.of(link, link + 1)).toArray();
        };
    }

    /** Every part that holds a link. */
    List<Part> partsWith(int link) {
        int rail = isOfANic(link) ? rail(port(link)) : link / 2 % rails;
        if (!isOfANic(link)) {
            List<Part> parts = leafParts(Scope.UPLINK, leafOf(link), rail);
            return withWhole(parts, Scope.RAIL_SPINE, Scope.SPINE, rail);
        }
        Port port = port(link);
        List<Part> parts = leafParts(Scope.SWITCH, leaf(port), rail);
        parts.add(Part.nic(port));
        if (rails > 1) {
            parts.add(Part.node(port.rank()));
        }
        return withWhole(parts, Scope.RAIL, Scope.FABRIC, rail);
    }

    /** Slurm puts a host on one leaf though each of its rails may have its own, so one rail of a leaf is a part. */
    private List<Part> leafParts(Scope scope, int leaf, int rail) {
        List<Part> parts = new ArrayList<>();
        if (leaf != ANY) {
            parts.add(Part.shared(scope, ANY, leaf));
            if (leafSpansRails.get(leaf)) {
                parts.add(Part.shared(scope, rail, leaf));
            }
        }
        return parts;
    }

    private List<Part> withWhole(List<Part> parts, Scope oneRail, Scope allRails, int rail) {
        if (rails > 1) {
            parts.add(Part.shared(oneRail, rail, ANY));
        }
        parts.add(Part.shared(allRails, ANY, ANY));
        return parts;
    }
}

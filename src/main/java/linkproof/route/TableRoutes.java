package linkproof.route;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.route.RouteDoubt.DoubtReason;
import linkproof.schedule.Transfer;
import linkproof.topology.Adapter;
import linkproof.topology.CableEnd;
import linkproof.topology.ForwardingTables;
import linkproof.topology.SwitchCable;
import linkproof.topology.Topology;
import org.jspecify.annotations.Nullable;

/** Routes on InfiniBand: from a NIC's leaf, each switch's table says by which port a packet for the other NIC's LID leaves. */
public final class TableRoutes {

    /** InfiniBand's own limit. A longer route is a loop. */
    private static final int MOST_HOPS = 64;

    private final ForwardingTables tables;
    private final List<SwitchCable> cables;
    private final Map<Port, Adapter> adapters = new HashMap<>();
    private final Map<Exit, Integer> links = new HashMap<>();
    private final List<String> stale = new ArrayList<>();

    private record Exit(String switchName, int port) {

        static Exit at(CableEnd end) {
            return new Exit(
                    end.device(),
                    end.port() != null && end.port().matches("\\d{1,3}") ? Integer.parseInt(end.port()) : -1);
        }
    }

    private TableRoutes(Topology topology, List<Node> nodes) {
        tables = topology.tables().orElseThrow();
        cables = topology.switchCables(nodes);
        for (int link = 0; link < 2 * cables.size(); link++) {
            links.putIfAbsent(Exit.at(cables.get(link / 2).ends().get(link % 2)), link);
        }
        for (Node node : nodes) {
            for (int rail = 0; rail < node.nics().size(); rail++) {
                End end = End.of(node, rail);
                Integer lid =
                        node.nics().get(rail).isUp() ? node.nics().get(rail).lid() : null;
                topology.adapter(node, rail).ifPresent(adapter -> add(end, lid, adapter));
            }
        }
    }

    /** With {@code adaptive}, the transfers may be on a service level whose packets the switches steer as they see fit. */
    public static FabricMap map(
            Topology topology, List<Node> nodes, List<Transfer> candidates, Transport transport, boolean adaptive) {
        TableRoutes routes = new TableRoutes(topology, nodes);
        Optional<RouteDoubt> doubt = routes.stale.stream()
                .findFirst()
                .or(() -> routes.gap(candidates))
                .map(example -> new RouteDoubt(DoubtReason.STALE_FILES, example))
                .or(() -> Optional.of(DoubtReason.ADAPTIVE.doubt()).filter(_ -> adaptive));
        boolean oneLidEach = routes.adapters.values().stream().noneMatch(Adapter::severalLids);
        return new FabricMap(
                topology,
                routes.cables,
                Map.of(),
                new RouteTable(routes::route, candidates, Set.of(), oneLidEach, transport == Transport.TCP),
                doubt);
    }

    private void add(End nic, @Nullable Integer lidNow, Adapter adapter) {
        adapters.put(nic.port(), adapter);
        if (lidNow != null && lidNow != adapter.lid()) {
            stale.add(nic + " has LID " + lidNow + ", and ibnetdiscover gave it " + adapter.lid());
        }
        tables.lid(adapter)
                .filter(lid -> lid != adapter.lid())
                .ifPresent(lid ->
                        stale.add("ibnetdiscover gave " + nic + " LID " + adapter.lid() + ", and dump_fts " + lid));
    }

    /** A few routes may be missing, as those to a port that was down. Rails may be subnets of their own. */
    private Optional<String> gap(List<Transfer> all) {
        List<Transfer> candidates = all.stream()
                .filter(transfer -> transfer.src().rail() == transfer.dst().rail())
                .toList();
        long lost =
                candidates.stream().filter(transfer -> route(transfer) == null).count();
        return Optional.of("they give no route for " + lost + " of " + candidates.size() + " pairs")
                .filter(_ -> 4 * lost > candidates.size());
    }

    private int @Nullable [] route(Transfer transfer) {
        Adapter from = adapters.get(transfer.src());
        Adapter to = adapters.get(transfer.dst());
        if (from == null || to == null) {
            return null;
        }
        IntStream.Builder route = IntStream.builder();
        String at = from.pluggedInto().device();
        for (int hops = 0; hops < MOST_HOPS; hops++) {
            int port = tables.exit(at, to.lid());
            if (at.equals(to.pluggedInto().device())) {
                return Integer.toString(port).equals(to.pluggedInto().port())
                        ? route.build().toArray()
                        : null;
            }
            Integer link = links.get(new Exit(at, port));
            if (link == null) {
                return null;
            }
            route.add(link);
            at = cables.get(link / 2).ends().get(1 - link % 2).device();
        }
        return null;
    }
}

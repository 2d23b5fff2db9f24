package linkproof.route;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.schedule.Transfer;
import linkproof.topology.SwitchCable;
import linkproof.topology.Topology;

/** All that one run knows of what lies between its NICs, from files and from traces. */
public final class FabricMap {

    private final Topology leaves;
    private final List<SwitchCable> cables;
    private final Map<Integer, List<SwitchCable>> standIns;
    private final RouteTable routes;
    private final Optional<RouteDoubt> doubt;
    private final Map<Integer, List<Transfer>> candidatesByLink = new HashMap<>();
    private final Map<Port, List<Port>> partners = new HashMap<>();

    /** @param standIns by number, the cables that stand for one or more that traces cannot tell apart, with those of them that a file lists */
    FabricMap(
            Topology leaves,
            List<SwitchCable> cables,
            Map<Integer, List<SwitchCable>> standIns,
            RouteTable routes,
            Optional<RouteDoubt> doubt) {
        this.leaves = leaves;
        this.cables = cables;
        this.standIns = standIns;
        this.routes = doubt.isPresent() ? routes.withinSwitches() : routes;
        this.doubt = doubt;
    }

    /** With no routes. */
    public static FabricMap of(Topology topology, List<Node> nodes) {
        return new FabricMap(
                topology,
                topology.switchCables(nodes),
                Map.of(),
                RouteTable.NONE,
                Optional.of(RouteDoubt.DoubtReason.NO_SOURCE.doubt()));
    }

    /** As a run record has it. */
    public static FabricMap recorded(Topology leaves, List<SwitchCable> cables, Map<Transfer, int[]> routes) {
        return new FabricMap(
                leaves,
                cables,
                Map.of(),
                new RouteTable(routes::get, List.of(), Set.of(), false, false),
                Optional.empty());
    }

    /** The same switches and cables, with no route between two switches. */
    public FabricMap doubting(RouteDoubt why) {
        return doubt.isPresent() ? this : new FabricMap(leaves, cables, standIns, routes, Optional.of(why));
    }

    /** Which switch each NIC is plugged into. */
    public Topology leaves() {
        return leaves;
    }

    public List<SwitchCable> cables() {
        return cables;
    }

    /** The cable of a link, with its sending end first. */
    public SwitchCable along(int link) {
        return link % 2 == 0 ? cables.get(link / 2) : cables.get(link / 2).reversed();
    }

    /** Whether it may be several cables side by side, or whatever lies beyond the last switch that answered. */
    public boolean isAStandIn(int cable) {
        return standIns.containsKey(cable);
    }

    /** The listed cables that a stand-in may be. */
    public List<SwitchCable> listedFor(int cable) {
        return standIns.getOrDefault(cable, List.of());
    }

    public RouteTable routes() {
        return routes;
    }

    public Optional<RouteDoubt> doubt() {
        return doubt;
    }

    public boolean hasRoutes() {
        return doubt.isEmpty() && !cables.isEmpty();
    }

    public List<Transfer> candidatesOver(int link) {
        if (candidatesByLink.isEmpty()) {
            for (Transfer transfer : routes.candidates()) {
                for (int crossed :
                        Objects.requireNonNullElse(routes.lookup().route(transfer), RouteTable.WITHIN_A_SWITCH)) {
                    candidatesByLink
                            .computeIfAbsent(crossed, _ -> new ArrayList<>())
                            .add(transfer);
                }
            }
        }
        return candidatesByLink.getOrDefault(link, List.of());
    }

    /** The NICs of its rail to which a NIC's route is known to be whole. */
    public List<Port> partnersOf(Port port) {
        if (partners.isEmpty()) {
            routes.candidates().stream()
                    .filter(transfer -> transfer.src().rail() == transfer.dst().rail()
                            && routes.whole(transfer) != null
                            && routes.whole(transfer.reversed()) != null)
                    .forEach(transfer -> partners.computeIfAbsent(transfer.src(), _ -> new ArrayList<>())
                            .add(transfer.dst()));
        }
        return partners.getOrDefault(port, List.of());
    }
}

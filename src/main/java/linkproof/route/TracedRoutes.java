package linkproof.route;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.route.RouteDoubt.DoubtReason;
import linkproof.schedule.Transfer;
import linkproof.topology.Topology;
import linkproof.trace.Trace;

/** Routes on RoCE and TCP, from traces. Where too many of those have gaps or disagree, none is believed. */
public final class TracedRoutes {

    /** Of the traces between leaves, the share that may have gaps. A dead link loses answers that were on their way back. */
    private static final double MOST_GAPS = 0.1;

    private static final double MOST_GAPS_BESIDE_A_DEAD_LINK = 0.6;

    /** Of the pairs that were traced several times. One may have met a change of route. */
    private static final double MOST_VARYING = 0.02;

    private final Map<Transfer, List<Trace>> traces;
    private final TracedSwitches switches;
    private final TracedCables cables;
    private final Map<Transfer, int[]> routes = new HashMap<>();
    private final BitSet crossed = new BitSet();
    private final Set<Integer> cut = new HashSet<>();
    private final Map<Port, Object> leaves = new HashMap<>();
    private final Set<String> listedLeaves;
    private int betweenLeaves;

    private TracedRoutes(Map<Transfer, List<Trace>> traces, Layout listed) {
        this.traces = traces;
        listedLeaves = listed.leafNames();
        switches = new TracedSwitches(traces, listed, listed.map().cables());
        cables = new TracedCables(switches, listed.map().cables());
        listed.ports().stream().filter(switches::isPlaced).forEach(port -> leaves.put(port, switches.of(port)));
        traces.forEach(
                (transfer, some) -> some.forEach(trace -> links(transfer, trace).forEach(crossed::set)));
        traces.forEach(this::add);
    }

    /**
     * The fabric that some traces show.
     *
     * @param traces of each candidate that has a router on its way
     * @param onEveryPath whether the traces of a pair came from several source ports
     */
    public static FabricMap map(
            Topology topology,
            List<Node> nodes,
            List<Transfer> candidates,
            Map<Transfer, List<Trace>> traces,
            boolean onEveryPath,
            Transport transport) {
        Layout listed = new Layout(nodes, FabricMap.of(topology, nodes));
        TracedRoutes traced = new TracedRoutes(despiteSilentHosts(traces), listed);
        RouteTable table =
                new RouteTable(traced.lookup(), candidates, traced.cut, onEveryPath, transport == Transport.TCP);
        if (traced.betweenLeaves == 0) {
            return new FabricMap(
                    topology,
                    listed.map().cables(),
                    Map.of(),
                    table,
                    listed.map().doubt());
        }
        if (!traced.switches.areConsistent()) {
            return new FabricMap(
                    topology,
                    listed.map().cables(),
                    Map.of(),
                    RouteTable.NONE,
                    Optional.of(DoubtReason.INCONSISTENT.doubt()));
        }
        return new FabricMap(
                traced.withLeaves(listed), traced.cables.cables(), traced.cables.standIns(), table, traced.doubt());
    }

    /** Behind firewalls no host answers. A way up and down again is whole if it is as long as the way back. */
    private static Map<Transfer, List<Trace>> despiteSilentHosts(Map<Transfer, List<Trace>> traces) {
        Supplier<Stream<Trace>> all = () -> traces.values().stream().flatMap(List::stream);
        if (all.get().anyMatch(Trace::arrived)
                || all.get().noneMatch(trace -> trace.hops().size() > 2)) {
            return traces;
        }
        Map<Transfer, List<Trace>> assumed = new LinkedHashMap<>();
        traces.forEach((transfer, some) -> {
            int back = traces.getOrDefault(transfer.reversed(), some)
                    .getFirst()
                    .hops()
                    .size();
            assumed.put(
                    transfer,
                    some.stream()
                            .map(trace -> new Trace(
                                    trace.hops(), back % 2 == 1 && trace.hops().size() == back))
                            .toList());
        });
        return assumed;
    }

    /** Those between two hops that both answered. */
    private IntStream links(Transfer transfer, Trace trace) {
        List<String> hops = trace.hops();
        return IntStream.range(1, hops.size())
                .filter(hop -> !hops.get(hop).equals(Trace.SILENT)
                        && !hops.get(hop - 1).equals(Trace.SILENT))
                .map(hop -> cables.link(hop == 1 ? transfer.src() : hops.get(hop - 1), hops.get(hop)));
    }

    private void add(Transfer transfer, List<Trace> some) {
        Object leaf = leaves.get(transfer.dst());
        Trace trace = Collections.max(some, Comparator.comparing(Trace::arrived).thenComparing(one -> !one.hasGaps()));
        Object last = trace.hops().size() == 1 ? transfer.src() : trace.hops().getLast();
        boolean whole = trace.arrived() || switches.of(last).equals(leaf);
        // Rails need not reach each other.
        boolean owed = leaf != null
                && leaves.containsKey(transfer.src())
                && transfer.src().rail() == transfer.dst().rail();
        if (switches.of(transfer.src()).equals(leaf) || (whole ? trace.hops().size() == 1 : !owed)) {
            return;
        }
        betweenLeaves++;
        if (whole && !trace.hasGaps() && !vary(some)) {
            routes.put(transfer, links(transfer, trace).toArray());
        } else if (!whole && !crossed.isEmpty()) {
            List<Integer> beyond = cables.beyond(last, trace.hops().getLast(), crossed).stream()
                    .filter(link -> mayLeadTo(link, transfer.dst()))
                    .toList();
            cut.addAll(beyond);
            if (!beyond.isEmpty()) {
                routes.put(
                        transfer,
                        IntStream.concat(links(transfer, trace), beyond.stream().mapToInt(link -> link))
                                .toArray());
            }
        }
    }

    /** No route leads through another leaf. */
    private boolean mayLeadTo(int link, Port destination) {
        List<String> devices = cables.cables().get(link / 2).devices();
        String far = link % 2 == 0 ? devices.getLast() : devices.getFirst();
        return devices.size() == 1 || !listedLeaves.contains(far) || far.equals(switches.name(destination));
    }

    private static boolean vary(List<Trace> some) {
        return some.stream().anyMatch(some.getFirst()::contradicts);
    }

    /** It holds on to the routes, and not to the traces. Where no trace left a switch, one switch serves all rails. */
    private RouteTable.Lookup lookup() {
        Map<Transfer, int[]> known = routes;
        Map<Port, Object> leafOf = leaves;
        boolean oneSwitch = betweenLeaves == 0;
        return transfer -> {
            Object from = leafOf.get(transfer.src());
            Object to = leafOf.get(transfer.dst());
            return from != null
                            && to != null
                            && (from.equals(to)
                                    || (oneSwitch
                                            && transfer.src().rail()
                                                    != transfer.dst().rail()))
                    ? RouteTable.WITHIN_A_SWITCH
                    : known.get(transfer);
        };
    }

    private Optional<RouteDoubt> doubt() {
        List<List<Trace>> repeated =
                traces.values().stream().filter(some -> some.size() > 1).toList();
        if (repeated.stream().filter(TracedRoutes::vary).count() > MOST_VARYING * repeated.size()) {
            return Optional.of(DoubtReason.VARYING.doubt());
        }
        if (cut.isEmpty() && switches.seemToBeOneSpine()) {
            return Optional.of(DoubtReason.ONE_SPINE.doubt());
        }
        return Optional.of(DoubtReason.MUTE_SWITCHES.doubt())
                .filter(_ -> betweenLeaves - routes.size()
                        > betweenLeaves * (cut.isEmpty() ? MOST_GAPS : MOST_GAPS_BESIDE_A_DEAD_LINK));
    }

    /** The files have the first word, since they know the ports too. */
    private Topology withLeaves(Layout listed) {
        List<Topology.Cable> plugged = new ArrayList<>(listed.map().leaves().cablesOf(listed.nodes()));
        listed.ports().stream()
                .filter(port -> switches.isPlaced(port) && listed.leaf(port) == Part.ANY)
                .forEach(port -> plugged.add(new Topology.Cable(
                        listed.end(port).host(), listed.end(port).nic(), switches.name(port), null)));
        return new Topology(plugged);
    }
}

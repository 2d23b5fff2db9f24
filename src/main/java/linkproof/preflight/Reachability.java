package linkproof.preflight;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import linkproof.call.CallLog;
import linkproof.call.CallResult;
import linkproof.call.CallResult.Ending;
import linkproof.call.Line;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.trace.TraceOrder;
import org.jspecify.annotations.Nullable;

/**
 * What the addresses and the calls before any traffic show: NICs that share an address, are cabled to another rail, answer
 * for each other, have no route, or are behind a firewall. Each check sets its NICs aside, so that no later one, and no
 * transfer, blames their partners.
 */
public final class Reachability {
    private static final int MOST_SUSPECTS = 16;

    private final List<Node> nodes;
    private final List<Finding> findings = new ArrayList<>();
    private final Map<Port, Line> lines = new HashMap<>();
    private final Map<Port, List<MadeCall>> outgoing = new TreeMap<>();
    private final Map<Port, List<MadeCall>> incoming = new TreeMap<>();

    record MadeCall(Port from, Port to, CallResult result) {
        boolean ended(Ending ending) {
            return result.ending() == ending;
        }

        boolean isAlongARail() {
            return from.rail() == to.rail();
        }
    }

    /** Checks the addresses themselves. */
    public Reachability(List<Node> surveyed, Transport transport) {
        nodes = new ArrayList<>(surveyed);
        Map<String, List<Port>> byAddress = new TreeMap<>();
        ports().forEach(port -> TraceOrder.address(nic(port), transport)
                .ifPresent(address -> byAddress
                        .computeIfAbsent(address, _ -> new ArrayList<>())
                        .add(port)));
        Map<List<Integer>, List<String>> byHosts = new LinkedHashMap<>();
        byAddress.forEach((address, ports) -> {
            List<Integer> ranks = ports.stream().map(Port::rank).distinct().toList();
            if (ranks.size() > 1) {
                byHosts.computeIfAbsent(ranks, _ -> new ArrayList<>()).add(address);
            }
        });
        byHosts.values().forEach(addresses -> {
            List<Port> ports = addresses.stream()
                    .flatMap(address -> byAddress.getOrDefault(address, List.of()).stream())
                    .sorted()
                    .toList();
            tell(
                    suspecting(ports, Finding.of(Kind.PREFLIGHT, "duplicate-address")),
                    new Figures.SharedAddress(Figures.Some.of(addresses), named(ports)),
                    ports);
        });
    }

    /** Checks what the calls showed. */
    public void examine(CallLog calls) {
        lines.putAll(calls.lines());
        calls.results().forEach((transfer, result) -> {
            MadeCall call = new MadeCall(transfer.src(), transfer.dst(), result);
            outgoing.computeIfAbsent(call.from, _ -> new ArrayList<>()).add(call);
            incoming.computeIfAbsent(call.to, _ -> new ArrayList<>()).add(call);
        });
        new RouteGaps(this).run();
        new ArpCheck(this).run();
        new FirewallCheck(this).run();
    }

    /** With the NICs that cannot be measured out of service. */
    public List<Node> nodes() {
        return List.copyOf(nodes);
    }

    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    /** Those that are still in service. */
    List<Port> ports() {
        return nodes.stream()
                .flatMap(node -> IntStream.range(0, node.nics().size()).mapToObj(rail -> new Port(node.rank(), rail)))
                .filter(this::inService)
                .toList();
    }

    /** Calls with a NIC that has been set aside no longer count. */
    List<MadeCall> from(Port port) {
        return outgoing.getOrDefault(port, List.of()).stream()
                .filter(call -> inService(call.to))
                .toList();
    }

    List<MadeCall> to(Port port) {
        return incoming.getOrDefault(port, List.of()).stream()
                .filter(call -> inService(call.from))
                .toList();
    }

    Node node(Port port) {
        return nodes.get(port.rank());
    }

    Nic nic(Port port) {
        return node(port).nics().get(port.rail());
    }

    End end(Port port) {
        return End.of(node(port), port.rail());
    }

    @Nullable
    String subnet(Port port) {
        return Optional.ofNullable(lines.get(port)).map(Line::subnet).orElse(null);
    }

    Figures.Some named(List<Port> ports) {
        return Figures.Some.of(ports.stream().map(this::end).toList());
    }

    /** Names the NIC or the node, if they are all on one. */
    FindingDraft naming(List<Port> ports, FindingDraft draft) {
        if (ports.stream().map(Port::rank).distinct().count() > 1) {
            return draft;
        }
        return ports.size() == 1 ? draft.nic(end(ports.getFirst())) : draft.node(node(ports.getFirst()));
    }

    FindingDraft suspecting(List<Port> ports, FindingDraft draft) {
        return draft.suspects(ports.stream()
                .limit(MOST_SUSPECTS)
                .map(this::end)
                .map(end -> new Finding.Suspect(end.rank(), end.host(), end.nic(), null))
                .toList());
    }

    void tell(FindingDraft draft, Figures figures, List<Port> setAside) {
        Finding finding = draft.showing(figures);
        findings.add(finding);
        setAside.forEach(port -> takeOut(port, Nic.State.SET_ASIDE, "See the finding " + finding.id()));
    }

    void takeOut(Port port, Nic.State state, String why) {
        List<Nic> nics = new ArrayList<>(node(port).nics());
        nics.set(port.rail(), nic(port).outOfService(state, why));
        nodes.set(port.rank(), node(port).withNics(nics));
    }

    private boolean inService(Port port) {
        return node(port).lost() == null && nic(port).isUp();
    }
}

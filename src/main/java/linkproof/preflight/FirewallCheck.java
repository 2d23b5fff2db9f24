package linkproof.preflight;

import java.util.Collection;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.call.CallResult.Ending;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.preflight.Reachability.MadeCall;

/**
 * Finds the NICs that packets reach both ways, and whose connections fail one way. Transfers would show that only by
 * chance, since UCX uses a connection in both directions whichever end opened it.
 */
record FirewallCheck(Reachability fabric) {
    void run() {
        List<Port> inbound = fabric.ports().stream()
                .filter(port -> allFailed(fabric.to(port))
                        && (any(fabric.to(port), Ending.REFUSED) || any(fabric.from(port), Ending.CONNECTED)))
                .toList();
        if (inbound.size() == fabric.ports().size() && !inbound.isEmpty()) {
            fabric.tell(
                    Finding.of(Kind.PREFLIGHT, "blocked"),
                    new Figures.Blocked(fabric.named(inbound), Direction.RECEIVE),
                    inbound);
            return;
        }
        for (List<Port> ports : byNode(inbound)) {
            List<MadeCall> calls = fabric.to(ports.getFirst());
            // With one caller and no refusal, it may as well be that one that lets nothing out.
            if (calls.size() == 1 && calls.getFirst().ended(Ending.SILENT)) {
                List<Port> either = Stream.concat(
                                ports.stream(), Stream.of(calls.getFirst().from()))
                        .toList();
                fabric.tell(
                        fabric.suspecting(either, Finding.of(Kind.PREFLIGHT, "blocked")),
                        new Figures.Blocked(fabric.named(ports), Direction.RECEIVE),
                        ports);
            } else {
                tell(ports, Direction.RECEIVE);
            }
        }
        byNode(fabric.ports().stream()
                        .filter(port -> allFailed(fabric.from(port)) && any(fabric.to(port), Ending.CONNECTED))
                        .toList())
                .forEach(ports -> tell(ports, Direction.SEND));
    }

    private void tell(List<Port> ports, Direction direction) {
        fabric.tell(
                fabric.naming(ports, Finding.of(Kind.PREFLIGHT, "blocked")),
                new Figures.Blocked(fabric.named(ports), direction),
                ports);
    }

    private static Collection<List<Port>> byNode(List<Port> ports) {
        return ports.stream()
                .collect(Collectors.groupingBy(Port::rank, TreeMap::new, Collectors.toList()))
                .values();
    }

    private static boolean allFailed(List<MadeCall> calls) {
        return !any(calls, Ending.CONNECTED) && (any(calls, Ending.SILENT) || any(calls, Ending.REFUSED));
    }

    private static boolean any(List<MadeCall> calls, Ending ending) {
        return calls.stream().anyMatch(call -> call.ended(ending));
    }
}

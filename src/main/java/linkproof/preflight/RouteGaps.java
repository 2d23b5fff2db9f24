package linkproof.preflight;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.call.CallResult.Ending;
import linkproof.fabric.Nic;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.preflight.Reachability.MadeCall;

/** Explains the calls that had no route by their own NIC: by one NIC's address or routes, or else by how its rail is built. */
record RouteGaps(Reachability fabric) {
    private static final int MOST_PAIRS_LISTED = 16;

    void run() {
        List<List<Port>> rails = List.copyOf(fabric.ports().stream()
                .collect(Collectors.groupingBy(Port::rail, TreeMap::new, Collectors.toList()))
                .values());
        List<String> cabledPairs = cabledPairs();
        boolean switchless = 2 * 2 * cabledPairs.size() > fabric.ports().size()
                && rails.stream().anyMatch(rail -> rail.size() > 2);
        if (!switchless) {
            rails.forEach(this::tellOfOddAddresses);
        }
        List<Port> unrouted = fabric.ports().stream()
                .filter(port -> calls(port).stream().anyMatch(call -> call.ended(Ending.NO_ROUTE)))
                .toList();
        Set<Integer> railsWithoutRoutes = rails.stream()
                .filter(rail -> switchless
                        || 2
                                        * unrouted.stream()
                                                .filter(port -> port.rail()
                                                        == rail.getFirst().rail())
                                                .count()
                                > rail.size())
                .map(rail -> rail.getFirst().rail())
                .collect(Collectors.toSet());
        List<Port> byDesign = unrouted.stream()
                .filter(port -> railsWithoutRoutes.contains(port.rail()))
                .toList();
        Map<Port, List<MadeCall>> misrouted = new TreeMap<>();
        fabric.ports().stream().forEach(port -> misrouted.put(port, calls(port)));
        byDesign.forEach(misrouted::remove);
        misrouted
                .values()
                .removeIf(calls -> calls.isEmpty()
                        || calls.stream()
                                .anyMatch(call -> call.result().ending().isRouted()));
        if (!byDesign.isEmpty()) {
            tellOfNoRoute(byDesign, switchless ? cabledPairs : List.of());
        }
        misrouted.forEach((port, calls) -> fabric.takeOut(
                port,
                Nic.State.MISROUTED,
                Objects.requireNonNullElse(
                        calls.getFirst().result().misroute(),
                        "No route leads from it to "
                                + fabric.end(calls.getFirst().to()) + ". Check `ip route`.")));
    }

    private void tellOfNoRoute(List<Port> ports, List<String> cabledPairs) {
        MadeCall first = calls(ports.getFirst()).stream()
                .filter(call -> call.ended(Ending.NO_ROUTE))
                .findFirst()
                .orElseThrow();
        fabric.tell(
                Finding.of(Kind.FABRIC, "no-route"),
                new Figures.NoRoute(
                        fabric.named(ports),
                        fabric.end(first.from()),
                        fabric.end(first.to()),
                        first.result().misroute(),
                        cabledPairs.stream().limit(MOST_PAIRS_LISTED).toList()),
                ports);
    }

    /** Rails need not reach each other. */
    private List<MadeCall> calls(Port port) {
        return fabric.from(port).stream()
                .filter(call -> call.isAlongARail() || !call.ended(Ending.NO_ROUTE))
                .toList();
    }

    /** A NIC that does not get through, and is alone in its subnet where the rest of its rail share one. */
    private void tellOfOddAddresses(List<Port> rail) {
        Votes<String> subnets = new Votes<>(rail, fabric::subnet);
        String usual = subnets.commonest()
                .filter(subnet -> 2 * subnets.of(subnet) > subnets.total())
                .orElse(null);
        for (Port port : usual == null ? List.<Port>of() : rail) {
            String own = fabric.subnet(port);
            List<MadeCall> calls = Stream.concat(fabric.from(port).stream(), fabric.to(port).stream())
                    .filter(MadeCall::isAlongARail)
                    .toList();
            if (own != null
                    && usual != null
                    && !own.equals(usual)
                    && (calls.stream().anyMatch(call -> !call.result().ending().isRouted())
                            || (subnets.of(usual) == subnets.total() - 1
                                    && !calls.isEmpty()
                                    && calls.stream().allMatch(call -> call.ended(Ending.SILENT))))) {
                fabric.tell(
                        Finding.of(Kind.PREFLIGHT, "address").nic(fabric.end(port)),
                        new Figures.OddAddress(String.valueOf(fabric.nic(port).address()), own, usual),
                        List.of(port));
            }
        }
    }

    /** The subnets of just two NICs, as {@code --pair-list} takes them. */
    private List<String> cabledPairs() {
        return fabric.ports().stream()
                .filter(port -> fabric.subnet(port) != null)
                .collect(Collectors.groupingBy(
                        port -> String.valueOf(fabric.subnet(port)),
                        TreeMap::new,
                        Collectors.mapping(fabric::end, Collectors.toList())))
                .values()
                .stream()
                .filter(ends -> ends.size() == 2
                        && ends.getFirst().rank() != ends.getLast().rank())
                .map(ends ->
                        ends.stream().map(end -> end.host() + "/" + end.nic()).collect(Collectors.joining("=")))
                .toList();
    }
}

package linkproof.preflight;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.preflight.Reachability.MadeCall;

/**
 * Explains the calls that went to another NIC of the node that was called. By default Linux answers ARP for any of its
 * addresses on any NIC, so that happens where NICs share a switch, and also where a cable leads to the wrong rail.
 */
record ArpCheck(Reachability fabric) {
    void run() {
        List<MadeCall> strays = fabric.ports().stream()
                .flatMap(port -> fabric.from(port).stream())
                .filter(call -> strayedTo(call).isPresent())
                .toList();
        if (strays.isEmpty()) {
            return;
        }
        Map<Port, Integer> miswired = new TreeMap<>();
        fabric.ports().forEach(port -> railReached(port).ifPresent(rail -> miswired.put(port, rail)));
        Set<Integer> ranks = miswired.keySet().stream().map(Port::rank).collect(Collectors.toSet());
        long callers = fabric.ports().stream()
                .filter(port -> !fabric.from(port).isEmpty())
                .map(Port::rank)
                .distinct()
                .count();
        boolean explained = strays.stream()
                .allMatch(call -> ranks.contains(call.from().rank())
                        || ranks.contains(call.to().rank()));
        if (explained && 2L * ranks.size() < callers) {
            miswired.keySet().stream()
                    .collect(Collectors.groupingBy(Port::rank, TreeMap::new, Collectors.toList()))
                    .values()
                    .forEach(ports -> tellOfCables(ports, fabric.naming(ports, cabling(ports.size() > 1)), miswired));
        } else if (callers == 2
                && ranks.size() == 2
                && miswired.keySet().stream()
                        .allMatch(
                                port -> miswired.containsKey(new Port(port.rank(), miswired.getOrDefault(port, 0))))) {
            List<Port> ports = List.copyOf(miswired.keySet());
            tellOfCables(ports, fabric.suspecting(ports, cabling(true)), miswired);
        } else {
            tellOfArp(strays);
        }
    }

    private OptionalInt strayedTo(MadeCall call) {
        return fabric.node(call.to())
                .otherNicWith(call.result().answeredBy(), call.to().rail());
    }

    private boolean arrived(MadeCall call) {
        return call.result().answeredBy() != null && strayedTo(call).isEmpty();
    }

    /** The other rail, of another subnet, that answered for it in every call that it took part in. */
    private OptionalInt railReached(Port port) {
        List<MadeCall> calls = Stream.concat(fabric.from(port).stream(), fabric.to(port).stream())
                .filter(MadeCall::isAlongARail)
                .toList();
        int[] rails = calls.stream()
                .flatMapToInt(call -> strayedTo(call).stream())
                .distinct()
                .toArray();
        boolean elsewhere = rails.length == 1
                && calls.stream().noneMatch(this::arrived)
                && !Objects.equals(fabric.subnet(port), fabric.subnet(new Port(port.rank(), rails[0])));
        return elsewhere ? OptionalInt.of(rails[0]) : OptionalInt.empty();
    }

    private static FindingDraft cabling(boolean several) {
        return Finding.of(Kind.CABLING, several ? "crossed" : "wrong-rail");
    }

    /** A NIC on another rail answers for the one that belongs there, too. */
    private void tellOfCables(List<Port> ports, FindingDraft draft, Map<Port, Integer> miswired) {
        fabric.tell(
                draft,
                new Figures.Miswired(ports.stream()
                        .map(port -> new Figures.Plug(fabric.end(port), miswired.getOrDefault(port, 0), null, null))
                        .toList()),
                ports.stream()
                        .flatMap(port -> Stream.of(port, new Port(port.rank(), miswired.getOrDefault(port, 0))))
                        .filter(port -> fabric.nic(port).isUp())
                        .distinct()
                        .toList());
    }

    /** Which NIC answers first is luck, so every node that has the same settings is as likely to be next. */
    private void tellOfArp(List<MadeCall> strays) {
        Set<Integer> rails = new HashSet<>();
        Set<List<String>> settings = new HashSet<>();
        for (MadeCall call : strays) {
            rails.addAll(List.of(call.to().rail(), strayedTo(call).orElseThrow()));
            settings.add(arpSettings(call.to()));
        }
        List<Port> ports = fabric.ports().stream()
                .filter(port -> rails.contains(port.rail()) && settings.contains(arpSettings(port)))
                .toList();
        MadeCall first = strays.getFirst();
        fabric.tell(
                fabric.naming(ports, Finding.of(Kind.PREFLIGHT, "arp")),
                new Figures.WrongNicAnswers(
                        fabric.end(first.to()),
                        fabric.node(first.to())
                                .nics()
                                .get(strayedTo(first).orElseThrow())
                                .name(),
                        Figures.Some.of(ports.stream()
                                .map(port -> fabric.node(port).host())
                                .distinct()
                                .toList())),
                ports);
    }

    private List<String> arpSettings(Port port) {
        return Stream.of("arp_ignore", "arp_filter", "rp_filter")
                .map(name -> fabric.nic(port).details().settings().getOrDefault(name, ""))
                .toList();
    }
}

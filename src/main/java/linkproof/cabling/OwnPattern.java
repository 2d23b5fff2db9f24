package linkproof.cabling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.cabling.Misplacements.CableMove;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.topology.CableEnd;
import linkproof.topology.Cabling;
import linkproof.topology.Device;
import linkproof.topology.DeviceNames;
import linkproof.topology.LinkRate;
import linkproof.topology.ListedCable;
import linkproof.topology.SwitchCable;

/** Warnings for what is unlike the rest of a fabric, which takes no plan. */
final class OwnPattern {
    private final Cabling built;
    private final Tiers tiers;

    OwnPattern(Cabling built) {
        this.built = built;
        tiers = new Tiers(built);
    }

    /** The cables that are slower than those of their tier, and few beside them. A fabric of two generations has many. */
    Stream<Finding> slowLinks(Predicate<ListedCable> judged) {
        return built.cables().stream()
                .filter(cable -> !built.isInsideASwitch(cable)
                        && (cable.rate().gigabits() > 0 || cable.rate().lanes() > 0))
                .collect(Collectors.groupingBy(this::tierOf, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(peers -> {
                    Map<LinkRate, Long> counts =
                            peers.stream().collect(Collectors.groupingBy(ListedCable::rate, Collectors.counting()));
                    LinkRate usual = Collections.max(
                            counts.keySet(),
                            Comparator.comparingLong((LinkRate rate) -> counts.getOrDefault(rate, 0L))
                                    .thenComparingDouble(LinkRate::gigabits)
                                    .thenComparingInt(LinkRate::lanes));
                    long most = Math.max(1, counts.getOrDefault(usual, 0L) / 2);
                    return peers.stream()
                            .filter(cable -> isSlower(cable.rate(), usual)
                                    && counts.getOrDefault(cable.rate(), 0L) <= most
                                    && judged.test(cable))
                            .map(cable -> Finding.of(Kind.CABLING, "degraded")
                                    .warning()
                                    .cable(built.upward(cable).plain())
                                    .showing(new Figures.Degraded(cable.rate().toString(), usual.toString(), false)));
                });
    }

    private static boolean isSlower(LinkRate rate, LinkRate usual) {
        return rate.isBelow(usual) && (rate.gigabits() == 0 || rate.gigabits() < usual.gigabits());
    }

    private List<Integer> tierOf(ListedCable cable) {
        String a = cable.a().device();
        String b = cable.b().device();
        return List.of(
                Math.max(tiers.fabricOf(a), tiers.fabricOf(b)),
                Math.min(tiers.of(a), tiers.of(b)),
                Math.max(tiers.of(a), tiers.of(b)));
    }

    Stream<Finding> fewUplinks() {
        return built.devices().keySet().stream()
                .filter(name -> tiers.of(name) > 0 && built.listsAll(name, true))
                .collect(Collectors.groupingBy(
                        name -> List.of(tiers.fabricOf(name), tiers.of(name)), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(this::fewUplinks);
    }

    private Stream<Finding> fewUplinks(List<String> peers) {
        Map<Integer, List<String>> byCount = peers.stream()
                .collect(Collectors.groupingBy(name -> uplinks(name).size(), TreeMap::new, Collectors.toList()));
        int usual = Collections.max(
                byCount.keySet(),
                Comparator.comparingInt((Integer count) ->
                                byCount.getOrDefault(count, List.of()).size())
                        .thenComparingInt(count -> count));
        List<String> whole = byCount.getOrDefault(usual, List.of());
        return peers.stream()
                .filter(name ->
                        2 * whole.size() >= peers.size() && uplinks(name).size() < usual)
                .map(name -> {
                    // A peer under the same switches shows which of them it lacks.
                    List<String> lacking = new ArrayList<>(uplinks(name).stream()
                            .limit(1)
                            .flatMap(above -> tiers.neighboursOf(above).stream())
                            .filter(other -> tiers.of(other) == tiers.of(name))
                            .map(this::uplinks)
                            .filter(theirs -> theirs.size() == usual)
                            .findFirst()
                            .orElse(List.of()));
                    uplinks(name).forEach(lacking::remove);
                    return Finding.of(Kind.CABLING, "missing")
                            .warning()
                            .cable(SwitchCable.between(CableEnd.on(name)))
                            .showing(new Figures.FewUplinks(
                                    uplinks(name).size(), usual, Figures.Some.of(new LinkedHashSet<>(lacking))));
                });
    }

    private List<String> uplinks(String device) {
        return tiers.neighboursOf(device).stream()
                .filter(other -> tiers.of(other) > tiers.of(device))
                .toList();
    }

    /**
     * Where most leaves serve only some of the rails, the NICs of a rail that is rare on their leaf. A rail is a NIC's name.
     * A host that has lost a card calls the others differently, so on one without the usual names only a swap counts.
     */
    List<Finding> nicsOffTheirRails() {
        Map<String, List<ListedCable>> byHost = built.cables().stream()
                .map(built::upward)
                .filter(cable -> built.device(cable.a()).role() == Device.Role.HOST
                        && cable.a().port() != null
                        && built.device(cable.b()).isSwitch())
                .collect(Collectors.groupingBy(cable -> cable.a().device(), LinkedHashMap::new, Collectors.toList()));
        List<List<ListedCable>> usual = byHost.values().stream()
                .filter(own -> own.size() > 1)
                .collect(Collectors.groupingBy(OwnPattern::rails, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
        Map<String, Map<String, Long>> railsByLeaf = usual.stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(
                        cable -> cable.b().device(),
                        Collectors.groupingBy(OwnPattern::rail, TreeMap::new, Collectors.counting())));
        Map<String, List<String>> homes = new HashMap<>();
        railsByLeaf.forEach((leaf, counts) -> homes.put(
                leaf,
                counts.keySet().stream()
                        .filter(rail -> 2 * counts.getOrDefault(rail, 0L) > Collections.max(counts.values()))
                        .toList()));
        if (2
                        * homes.values().stream()
                                .filter(rails -> rails.size() < usual.getFirst().size())
                                .count()
                <= homes.size()) {
            return List.of();
        }
        Predicate<ListedCable> astray = cable ->
                !homes.getOrDefault(cable.b().device(), List.of(rail(cable))).contains(rail(cable));
        return byHost.values().stream()
                .flatMap(own -> Misplacements.of(
                                own.stream()
                                        .filter(astray)
                                        .map(cable -> {
                                            CableEnd wanted = CableEnd.on(own.stream()
                                                    .filter(astray)
                                                    .map(other -> other.b().device())
                                                    .filter(leaf -> homes.getOrDefault(leaf, List.of())
                                                            .contains(rail(cable)))
                                                    .findFirst()
                                                    .orElse("a leaf of its own rail"));
                                            return new CableMove(
                                                    new ListedCable(cable.a(), wanted, cable.source()), cable, wanted);
                                        })
                                        .toList(),
                                built,
                                false)
                        .stream()
                        .filter(finding ->
                                finding.cause().equals("swapped") || rails(own).equals(rails(usual.getFirst()))))
                .toList();
    }

    private static Set<String> rails(List<ListedCable> ofAHost) {
        return ofAHost.stream().map(OwnPattern::rail).collect(Collectors.toSet());
    }

    private static String rail(ListedCable cable) {
        return DeviceNames.fold(String.valueOf(cable.a().port()));
    }
}

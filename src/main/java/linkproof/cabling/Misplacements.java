package linkproof.cabling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.topology.CableEnd;
import linkproof.topology.Cabling;
import linkproof.topology.ListedCable;
import linkproof.topology.SwitchCable;

/** Findings for the cables that are in the wrong port. Two in each other's place are one, as are all those of two hosts. */
final class Misplacements {
    /** Both have the end that is right first. */
    record CableMove(ListedCable planned, ListedCable found, CableEnd wanted) {}

    private Misplacements() {}

    /** @param byPlan whether a plan says where they belong, and not only the pattern of the others */
    static List<Finding> of(List<CableMove> moves, Cabling built, boolean byPlan) {
        Map<List<CableEnd>, Deque<CableMove>> waiting = new LinkedHashMap<>();
        Map<Object, List<CableMove>> swaps = new LinkedHashMap<>();
        for (CableMove move : moves) {
            List<CableEnd> way = move.wanted.port() == null || move.found.b().port() == null
                    ? List.of(
                            CableEnd.on(move.wanted.device()),
                            CableEnd.on(move.found.b().device()))
                    : List.of(move.wanted, move.found.b().plug());
            CableMove other =
                    waiting.getOrDefault(way.reversed(), new ArrayDeque<>()).poll();
            if (other == null) {
                waiting.computeIfAbsent(way, _ -> new ArrayDeque<>()).add(move);
            } else {
                boolean ofHosts = !built.device(move.found.a()).isSwitch()
                        && !built.device(other.found.a()).isSwitch();
                Collections.addAll(
                        swaps.computeIfAbsent(
                                ofHosts
                                        ? new TreeSet<>(List.of(
                                                move.found.a().device(),
                                                other.found.a().device()))
                                        : move,
                                _ -> new ArrayList<>()),
                        other,
                        move);
            }
        }
        return Stream.concat(
                        swaps.values().stream().map(pairs -> finding("swapped", pairs, exchanges(pairs), byPlan)),
                        waiting.values().stream()
                                .flatMap(Deque::stream)
                                .map(move -> finding("miswired", List.of(move), List.of(), byPlan)))
                .toList();
    }

    /** At one device, where two ends share one. */
    private static List<CableEnd> exchanges(List<CableMove> pairs) {
        return IntStream.range(0, pairs.size())
                .mapToObj(index -> {
                    ListedCable own = pairs.get(index).found;
                    ListedCable other = pairs.get(index ^ 1).found;
                    boolean atTheFirst = own.a().device().equals(other.a().device())
                            || own.b().port() == null;
                    return (atTheFirst ? own.a() : own.b()).plug();
                })
                .toList();
    }

    private static Finding finding(String cause, List<CableMove> moves, List<CableEnd> exchange, boolean byPlan) {
        Map<String, String> labels = new TreeMap<>();
        moves.stream()
                .flatMap(move -> move.found.labelled(move.planned.labels()).labels().entrySet().stream())
                .distinct()
                .forEach(label -> labels.merge(label.getKey(), label.getValue(), (one, other) -> one + ", " + other));
        FindingDraft draft = Finding.of(Kind.CABLING, cause)
                .cable(new SwitchCable(
                        moves.stream()
                                .limit(2)
                                .flatMap(move -> move.found.ends().stream())
                                .toList(),
                        labels));
        return (byPlan ? draft : draft.warning())
                .showing(new Figures.Misplaced(
                        moves.stream().map(move -> move.found.plain()).toList(),
                        moves.stream().map(move -> move.planned.plain()).toList(),
                        exchange,
                        byPlan));
    }
}

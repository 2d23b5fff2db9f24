package linkproof.diagnosis;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.units.Bandwidth;
import org.jspecify.annotations.Nullable;

/** Tells nodes that mix compute, storage and management NICs by design from nodes with a degraded port. */
final class NicGroups {
    private NicGroups() {}

    /** Refuses a mix, and gives the flag that selects each group. The nodes have the same number of NICs. */
    static void requireAlike(List<Node> nodes) {
        if (!mostMix(nodes, NicGroups::medium) && (!mostMix(nodes, NicGroups::rate) || looksDegraded(nodes))) {
            return;
        }
        List<List<Node>> layouts =
                nodes.stream().collect(groupingBy(NicGroups::layout, LinkedHashMap::new, toList())).values().stream()
                        .sorted(Comparator.comparingInt(alike -> -alike.size()))
                        .toList();
        throw new Refusal("The NICs are of different kinds, which cannot be compared. Choose one group.\n"
                + Roster.lines(layouts, NicGroups::groups)
                + "\n--exclude-nics leaves a group out instead."
                + (layouts.size() > 1 ? " Where names differ, use a glob, or give each rank its own --nics." : ""));
    }

    /** A design shows on most nodes, and a fault on few. */
    private static boolean mostMix(List<Node> nodes, Function<Nic, @Nullable Object> property) {
        long mixed = nodes.stream()
                .filter(node -> node.nics().stream()
                                .map(property)
                                .filter(Objects::nonNull)
                                .distinct()
                                .count()
                        > 1)
                .count();
        return mixed * 2 > nodes.size();
    }

    /** In a small cluster faults can reach most nodes. The cards are then of one model, and follow no pattern. */
    private static boolean looksDegraded(List<Node> nodes) {
        List<Nic> rated = nodes.stream()
                .flatMap(node -> node.nics().stream())
                .filter(nic -> rate(nic) != null)
                .toList();
        if (rated.stream().flatMap(NicGroups::model).distinct().count() > 1) {
            return false;
        }
        Votes<Long> rates = new Votes<>(rated, NicGroups::rate);
        Long top = rates.reachedBy(0).orElseThrow();
        boolean oneAmongSeveral = rates.of(top) == rated.size() - 1 && rates.of(top) > 1;
        return oneAmongSeveral
                || IntStream.range(0, nodes.getFirst().nics().size())
                        .mapToObj(rail -> ratesOn(nodes, rail))
                        .allMatch(onRail -> onRail.total() == 0 || onRail.of(top) > 0);
    }

    private static String groups(List<Node> alike) {
        Node first = alike.getFirst();
        Map<String, List<String>> groups = new LinkedHashMap<>();
        for (int rail = 0; rail < first.nics().size(); rail++) {
            Nic nic = first.nics().get(rail);
            String speed = ratesOn(alike, rail)
                    .commonest()
                    .map(rate ->
                            ", " + Bandwidth.ofBitsPerSecond(rate.doubleValue()).inBits())
                    .orElse(nic.state() == Nic.State.DOWN ? ", down" : "");
            groups.computeIfAbsent(Objects.requireNonNullElse(medium(nic), "unknown") + speed, _ -> new ArrayList<>())
                    .add(nic.name());
        }
        String others = alike.size() == 1 ? "" : " and " + Roster.count(alike.size() - 1, "other node");
        return groups.entrySet().stream()
                .map(group -> "  " + group.getKey() + ": --nics " + shellWord(String.join(",", group.getValue())))
                .collect(joining("\n", "On " + first.host() + others + ":\n", ""));
    }

    private static String shellWord(String text) {
        return text.matches("[\\w.,:@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    private static List<String> layout(Node node) {
        return node.nics().stream().map(nic -> nic.name() + " " + medium(nic)).toList();
    }

    private static Votes<Long> ratesOn(List<Node> nodes, int rail) {
        return new Votes<>(nodes, node -> rate(node.nics().get(rail)));
    }

    private static Stream<String> model(Nic nic) {
        return Stream.ofNullable(nic.pcie())
                .filter(pcie -> pcie.maxWidth() != null && pcie.maxSpeed() != null)
                .map(pcie -> pcie.maxWidth() + " at " + pcie.maxSpeed());
    }

    private static @Nullable String medium(Nic nic) {
        return nic.software() ? "software" : nic.linkLayer();
    }

    /** The rate where it means something: a port that is down reports a default. */
    static @Nullable Long rate(Nic nic) {
        return nic.software() || nic.state() == Nic.State.DOWN ? null : nic.rateBitsPerSecond();
    }
}

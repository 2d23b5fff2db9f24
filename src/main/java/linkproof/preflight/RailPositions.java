package linkproof.preflight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.LeftOut;
import linkproof.fabric.NaturalOrder;
import linkproof.fabric.Nic;
import linkproof.fabric.Nic.State;
import linkproof.fabric.Node;

/** How many rails a cluster has, and which of them a node with too few NICs lacks. It never guesses. */
final class RailPositions {
    private static final int MOST_NAMED = 24;

    private final int rails;
    private final long completeNodes;
    private final Map<List<String>, List<Nic>> layoutsByAddress = new LinkedHashMap<>();
    private final Map<List<String>, List<Nic>> layoutsByName = new LinkedHashMap<>();

    /** The majority decides, unless some node has the count that the operator expects. One node must have a NIC. */
    RailPositions(List<Node> joined, int expectedNics) {
        List<Node> equipped =
                joined.stream().filter(node -> !present(node).isEmpty()).toList();
        Votes<Integer> counts = new Votes<>(equipped, node -> node.nics().size());
        rails = counts.of(expectedNics) > 0 ? expectedNics : counts.commonest().orElseThrow();
        completeNodes = joined.stream().filter(this::isComplete).count();
        for (Node node : equipped) {
            if (isComplete(node)) {
                layoutsByName.putIfAbsent(namesOf(node.nics()), node.nics());
                if (node.nics().stream().allMatch(nic -> nic.pcie() != null)) {
                    layoutsByAddress.putIfAbsent(positions(node.nics()), node.nics());
                }
            }
        }
    }

    /** Whether {@link #fill} took all of this node's NICs out of service. */
    static boolean isUnplaced(Node node) {
        return !node.nics().isEmpty() && node.nics().getFirst().name().equals(placeholder(0));
    }

    boolean isComplete(Node node) {
        return node.nics().size() == rails && present(node).size() == rails;
    }

    /** How an incomplete node differs from the others. */
    String difference(Node node) {
        List<Nic> present = present(node);
        String has = node.hostAndRank() + " has "
                + (present.isEmpty() ? "no NICs" : Words.count(present.size(), "NIC") + " (" + names(present) + ")");
        String others = completeNodes == 0
                ? "--nics asks for "
                : Words.count(completeNodes, "other node has ", "other nodes have ");
        return has + "; " + others + rails + missingOrExtra(node) + ".";
    }

    /** The node with a NIC on every rail: absent ones in the gaps, or everywhere if the gaps cannot be told. */
    Node fill(Node node) {
        if (node.lost() != null) {
            return unplaced(node, node.lost());
        }
        if (present(node).isEmpty()) {
            return unplaced(node, difference(node) + " Check `lspci` and the driver.");
        }
        return place(node)
                .map(node::withNics)
                .orElseGet(() -> unplaced(
                        node,
                        difference(node) + " Their rails are unclear."
                                + " Check `lspci`, or name the NICs with --nics."));
    }

    private String missingOrExtra(Node node) {
        Optional<List<Nic>> placed = place(node);
        if (placed.isPresent()) {
            return " (missing: "
                    + names(placed.get().stream()
                            .filter(nic -> !nic.isPresent())
                            .toList()) + ")";
        }
        List<Nic> extra = present(node).stream()
                .filter(nic -> layoutsByName.keySet().stream().noneMatch(names -> names.contains(nic.name())))
                .toList();
        boolean namesTell = !extra.isEmpty() && present(node).size() - extra.size() == rails;
        return namesTell ? " (extra: " + names(extra) + ")" : "";
    }

    /**
     * PCI addresses come first. Drivers number the cards that they find, so whichever card is lost, it is the last name
     * that goes missing: without a gap in them, the names of real cards prove nothing.
     */
    private Optional<List<Nic>> place(Node node) {
        List<Nic> own = present(node);
        if (isComplete(node)) {
            return Optional.of(own);
        }
        boolean onPci = own.stream().anyMatch(nic -> nic.pcie() != null);
        return align(node, layoutsByAddress, RailPositions::positions)
                .map(placed -> keepsItsRails(node, placed) ? node.nics() : placed)
                .or(() -> (node.nics().size() == rails
                                ? Optional.of(node.nics())
                                : align(node, layoutsByName, RailPositions::namesOf))
                        .filter(placed -> !onPci || completeNodes == 0 || hasAGapInItsNames(placed)));
    }

    /** Then the node's own word on what it lacks is the better one. */
    private static boolean keepsItsRails(Node node, List<Nic> placed) {
        return node.nics().stream()
                .map(Nic::isPresent)
                .toList()
                .equals(placed.stream().map(Nic::isPresent).toList());
    }

    private static boolean hasAGapInItsNames(List<Nic> placed) {
        return placed.stream()
                .max(Comparator.comparing(Nic::name, NaturalOrder::compare))
                .orElseThrow()
                .isPresent();
    }

    /** The NICs at the positions that every complete node with these keys has them at. */
    private Optional<List<Nic>> align(
            Node node, Map<List<String>, List<Nic>> layouts, Function<List<Nic>, List<String>> keys) {
        List<Nic> own = present(node);
        List<String> ownKeys = keys.apply(own);
        Map<List<Integer>, List<Nic>> candidates = new LinkedHashMap<>();
        layouts.forEach((layoutKeys, layout) -> {
            List<Integer> positions = ownKeys.stream().map(layoutKeys::indexOf).toList();
            if (!positions.contains(-1)
                    && positions.equals(positions.stream().distinct().sorted().toList())) {
                candidates.putIfAbsent(positions, layout);
            }
        });
        if (candidates.size() != 1) {
            return Optional.empty();
        }
        var only = candidates.entrySet().iterator().next();
        List<Nic> placed = new ArrayList<>();
        for (int rail = 0; rail < rails; rail++) {
            int index = only.getKey().indexOf(rail);
            placed.add(index >= 0 ? own.get(index) : absent(only.getValue().get(rail), node));
        }
        return Optional.of(placed);
    }

    /** It is called by its address where its name has passed to another card. */
    static Nic absent(Nic onOtherNodes, Node node) {
        List<Nic> own = present(node);
        Optional<LeftOut> barred = node.leftOut().stream()
                .filter(port ->
                        port.reason() == LeftOut.Reason.NOT_GRANTED || port.reason() == LeftOut.Reason.NO_DRIVER)
                .filter(port ->
                        port.name().equals(onOtherNodes.name()) || port.name().equals(onOtherNodes.position()))
                .findFirst();
        boolean renumbered = Stream.concat(
                        namesOf(own).stream(),
                        node.leftOut().stream()
                                .filter(port -> !barred.equals(Optional.of(port)))
                                .map(LeftOut::name))
                .anyMatch(onOtherNodes.name()::equals);
        String where = onOtherNodes.pcie() == null
                ? ""
                : " at PCI address " + onOtherNodes.pcie().address();
        return Nic.named(
                renumbered ? onOtherNodes.position() : onOtherNodes.name(),
                State.ABSENT,
                "Other nodes have " + onOtherNodes.name() + where + ", and this one has only " + names(own) + "."
                        + barred.map(port -> " " + port.name() + ": " + port.why())
                                .orElse(""));
    }

    private Node unplaced(Node node, String why) {
        return node.withNics(IntStream.range(0, rails)
                .mapToObj(rail -> Nic.named(placeholder(rail), State.ABSENT, why))
                .toList());
    }

    private static String placeholder(int rail) {
        return "(rail " + rail + ")";
    }

    /** In their order. Interfaces that share a PCI function are told apart by that. */
    static <T> Map<String, T> byPosition(List<T> ports, Function<T, Nic> nic) {
        Map<String, T> byPosition = new LinkedHashMap<>();
        for (T port : ports) {
            String position = nic.apply(port).position();
            while (byPosition.putIfAbsent(position, port) != null) {
                position += "+";
            }
        }
        return byPosition;
    }

    static List<Nic> onRail(List<Node> nodes, int rail) {
        return nodes.stream()
                .flatMap(node -> node.nics().stream().skip(rail).limit(1))
                .toList();
    }

    private static List<String> positions(List<Nic> nics) {
        return List.copyOf(byPosition(nics, nic -> nic).keySet());
    }

    private static List<String> namesOf(List<Nic> nics) {
        return nics.stream().map(Nic::name).toList();
    }

    private static String names(List<Nic> nics) {
        return String.join(", ", namesOf(nics.subList(0, Math.min(nics.size(), MOST_NAMED))))
                + (nics.size() > MOST_NAMED ? " and more" : "");
    }

    private static List<Nic> present(Node node) {
        return node.nics().stream().filter(Nic::isPresent).toList();
    }
}

package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import linkproof.fabric.Nic;
import linkproof.fabric.Nic.State;
import linkproof.fabric.Node;

/** How many rails a cluster has, and which of them a node with too few NICs lacks. It never guesses. */
final class RailPositions {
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
                layoutsByName.putIfAbsent(keys(node.nics(), Nic::name), node.nics());
                if (node.nics().stream().allMatch(nic -> nic.pcie() != null)) {
                    layoutsByAddress.putIfAbsent(keys(node.nics(), RailPositions::address), node.nics());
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
        String has = Roster.node(node) + " has " + Roster.count(present.size(), "NIC")
                + (present.isEmpty() ? "" : " (" + Roster.nics(present) + ")");
        String others = completeNodes == 0
                ? "--nics asks for "
                : completeNodes == 1 ? "1 other node has " : completeNodes + " other nodes have ";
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
                        difference(node) + " Their rails are unclear, so none was measured."
                                + " Check `lspci`, or name the NICs with --nics."));
    }

    private String missingOrExtra(Node node) {
        Optional<List<Nic>> placed = place(node);
        if (placed.isPresent()) {
            return " (missing: "
                    + Roster.nics(placed.get().stream()
                            .filter(nic -> !nic.isPresent())
                            .toList()) + ")";
        }
        List<Nic> extra = present(node).stream()
                .filter(nic -> layoutsByName.keySet().stream().noneMatch(names -> names.contains(nic.name())))
                .toList();
        boolean namesTell = !extra.isEmpty() && present(node).size() - extra.size() == rails;
        return namesTell ? " (extra: " + Roster.nics(extra) + ")" : "";
    }

    /**
     * PCI addresses come first. Drivers number the cards that they find, so whichever card is lost, it is the last name
     * that goes missing: without a gap in them, the names of real cards prove nothing.
     */
    private Optional<List<Nic>> place(Node node) {
        List<Nic> own = node.nics();
        if (own.size() == rails) {
            return Optional.of(own);
        }
        boolean onPci = own.stream().anyMatch(nic -> nic.pcie() != null);
        return align(own, layoutsByAddress, RailPositions::address)
                .or(() -> align(own, layoutsByName, Nic::name)
                        .filter(placed ->
                                !onPci || !placed.subList(0, own.size()).equals(own)));
    }

    /** The NICs at the positions that every complete node with these keys has them at. */
    private Optional<List<Nic>> align(List<Nic> own, Map<List<String>, List<Nic>> layouts, Function<Nic, String> key) {
        List<String> ownKeys = keys(own, key);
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
            placed.add(index >= 0 ? own.get(index) : absent(only.getValue().get(rail), own));
        }
        return Optional.of(placed);
    }

    private static Nic absent(Nic onOtherNodes, List<Nic> own) {
        boolean renumbered = keys(own, Nic::name).contains(onOtherNodes.name());
        String where = onOtherNodes.pcie() == null
                ? ""
                : " at PCI address " + onOtherNodes.pcie().address();
        return Nic.named(
                renumbered ? address(onOtherNodes) : onOtherNodes.name(),
                State.ABSENT,
                "Other nodes have " + onOtherNodes.name() + where + ", and this one has only " + Roster.nics(own)
                        + ".");
    }

    private Node unplaced(Node node, String why) {
        return node.withNics(IntStream.range(0, rails)
                .mapToObj(rail -> Nic.named(placeholder(rail), State.ABSENT, why))
                .toList());
    }

    private static String placeholder(int rail) {
        return "(rail " + rail + ")";
    }

    /** Ports that share a PCI function differ in their number. */
    private static String address(Nic nic) {
        int colon = nic.name().lastIndexOf(':');
        return nic.pcie() == null
                ? nic.name()
                : nic.pcie().address() + (colon < 0 ? "" : nic.name().substring(colon));
    }

    private static List<String> keys(List<Nic> nics, Function<Nic, String> key) {
        return nics.stream().map(key).toList();
    }

    private static List<Nic> present(Node node) {
        return node.nics().stream().filter(Nic::isPresent).toList();
    }
}

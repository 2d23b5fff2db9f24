package linkproof.result;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.result.TransferOutcome.Delivered;

/**
 * What one NIC carried in a run, and how far its error, loss and congestion counters rose.
 *
 * @param bytes of timed payload, sent and received
 */
public record NicTotals(End nic, long bytes, Map<String, Long> rose) {
    /** Stands among the counters for {@link Nic#linkDowns}. */
    public static final String LINK_DOWNS = "link_downs";

    /**
     * For each NIC. The two inventories miss a counter that was reset between them, and the attempts miss what happened
     * between steps, so the larger rise counts.
     */
    public static List<NicTotals> of(List<Node> atStart, List<Node> atEnd, List<Result> rows) {
        record PortCounter(Port port, String counter) {}
        int rails = atStart.stream().mapToInt(node -> node.nics().size()).max().orElse(0);
        long[] bytes = new long[atStart.size() * rails];
        Map<Port, Map<String, Long>> rises = new HashMap<>();
        // The flows of one step on one NIC all show the same rise, and are entered together.
        Map<PortCounter, Long> lastStep = new HashMap<>();
        for (Result row : rows) {
            for (Attempt attempt : row.history()) {
                long carried = attempt.outcome() instanceof Delivered delivered ? delivered.bytes() : 0;
                bytes[row.src().rank() * rails + row.src().rail()] += carried;
                bytes[row.dst().rank() * rails + row.dst().rail()] += carried;
                for (Attempt.CounterRise rise : attempt.counters()) {
                    Port port = (rise.at() == Side.SRC ? row.src() : row.dst()).port();
                    if (!Objects.equals(
                            lastStep.put(new PortCounter(port, rise.name()), attempt.step()), attempt.step())) {
                        rises.computeIfAbsent(port, _ -> new TreeMap<>()).merge(rise.name(), rise.by(), Long::sum);
                    }
                }
            }
        }

        List<NicTotals> totals = new ArrayList<>();
        for (Node node : atStart) {
            for (int rail = 0; rail < node.nics().size(); rail++) {
                Map<String, Long> rose = rises.getOrDefault(new Port(node.rank(), rail), new TreeMap<>());
                risen(
                                counts(node.nics().get(rail)),
                                counts(atEnd.get(node.rank()).nics().get(rail)))
                        .forEach((name, by) -> rose.merge(name, by, Math::max));
                totals.add(new NicTotals(End.of(node, rail), bytes[node.rank() * rails + rail], rose));
            }
        }
        return totals;
    }

    /** A NIC's counters as its inventory has them. */
    public static Map<String, Long> counts(Nic nic) {
        Map<String, Long> counts = new TreeMap<>(nic.details().counters());
        Optional.ofNullable(nic.linkDowns())
                .filter(times -> times > 0)
                .ifPresent(times -> counts.put(LINK_DOWNS, times));
        return counts;
    }

    public static Map<String, Long> risen(Map<String, Long> before, Map<String, Long> after) {
        Map<String, Long> rises = new TreeMap<>(after);
        rises.replaceAll((name, count) -> count - before.getOrDefault(name, 0L));
        rises.values().removeIf(by -> by <= 0);
        return rises;
    }

    public Map<String, Long> among(Set<String> names) {
        Map<String, Long> some = new TreeMap<>(rose);
        some.keySet().retainAll(names);
        return some;
    }
}

package linkproof.diagnosis;

import static linkproof.Words.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.End;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.finding.FindingDraft;
import linkproof.result.Result;
import linkproof.result.Status;

/**
 * Findings for the rows that are good alone and bad under load. They accuse no host, since a flow can suffer from a
 * bottleneck that others cause; what all the rows have in common is given as the place to look.
 */
final class Congestion {
    private static final int MOST_SWITCHES = 8;

    private final Load load;
    private final Layout layout;
    private final Symptom symptom;
    private final List<Result> rows;

    private Congestion(Load load, Symptom symptom, List<Result> rows) {
        this.load = load;
        this.symptom = symptom;
        this.rows = rows;
        layout = load.parts().layout();
    }

    static List<Finding> findings(Load load) {
        List<Result> suspects = load.suspects();
        List<Result> slow = suspects.stream().filter(load.yardstick()::isSlow).toList();
        List<Result> stalled = suspects.stream()
                .filter(row -> row.status() == Status.UNREACHABLE)
                .toList();
        return Stream.of(new Congestion(load, Symptom.SLOW, slow), new Congestion(load, Symptom.UNREACHABLE, stalled))
                .filter(congestion -> congestion.rows.stream().anyMatch(load::isGoodAlone))
                .map(Congestion::finding)
                .toList();
    }

    private Finding finding() {
        FindingDraft draft = Finding.of(Kind.CONGESTION, symptom.toString());
        String where = sharedHost(draft).or(() -> sharedUplinks(draft)).orElse("");
        long alone = rows.stream().filter(load::isGoodAlone).count();
        String counters = new Observed(load.parts(), symptom, rows).counters();
        return draft.saying("Under load, " + rows.size() + " of "
                + count(load.rows().size(), "transfer") + " "
                + measured() + " " + (alone == rows.size() ? "Each passes" : alone + " of them were tried, and pass")
                + " alone." + where + counters
                + " Check for oversubscribed uplinks, uneven ECMP hashing, flow control (PFC, ECN),"
                + " and PCIe or memory that a node's NICs share.");
    }

    private String measured() {
        if (symptom == Symptom.UNREACHABLE) {
            return "delivered nothing, such as " + pair(rows.getFirst()) + ".";
        }
        LoadYardstick yardstick = load.yardstick();
        List<Result> sorted = rows.stream()
                .sorted(Comparator.comparingDouble(row -> yardstick.share(row, row.outcome())))
                .toList();
        Result median = sorted.get(sorted.size() / 2);
        Result worst = sorted.getFirst();
        return "ran at a median of " + Words.percent(yardstick.share(median, median.outcome()))
                + " of their share of " + yardstick.standard(median) + "; the worst was " + pair(worst) + ", at "
                + Words.percent(yardstick.share(worst, worst.outcome())) + ".";
    }

    private Optional<String> sharedHost(FindingDraft draft) {
        Set<End> nics = common(row -> List.of(row.src(), row.dst()));
        Set<Integer> ranks = common(row -> List.of(row.src().rank(), row.dst().rank()));
        if (ranks.size() != 1) {
            return Optional.empty();
        }
        int rank = ranks.iterator().next();
        String host = layout.nodes().get(rank).host();
        Optional<End> nic = nics.stream().findAny();
        draft.suspects(List.of(new Suspect(rank, host, nic.map(End::nic).orElse(null), null)));
        return Optional.of(" All have an end on " + nic.map(End::toString).orElse(host) + ".");
    }

    private Optional<String> sharedUplinks(FindingDraft draft) {
        if (!rows.stream().allMatch(row -> layout.crossesLeaves(row.transfer()))) {
            return Optional.empty();
        }
        Set<String> shared = common(this::leaves);
        if (shared.size() == 1) {
            String leaf = shared.iterator().next();
            draft.atSwitch(leaf, FaultFinding.UPLINK);
            return Optional.of(" All cross the uplink of " + leaf + ".");
        }
        List<String> all = rows.stream()
                .flatMap(row -> leaves(row).stream())
                .distinct()
                .sorted()
                .toList();
        if (all.size() <= MOST_SWITCHES) {
            draft.suspectSwitches(all);
        }
        return Optional.of(" All cross the spine, between " + Words.firstFew(all) + ".");
    }

    private List<String> leaves(Result row) {
        List<String> names = new ArrayList<>();
        for (End end : List.of(row.src(), row.dst())) {
            names.add(layout.leafName(layout.leaf(end.port())));
        }
        return names;
    }

    private <T> Set<T> common(Function<Result, List<T>> parts) {
        Set<T> common = new HashSet<>(parts.apply(rows.getFirst()));
        rows.forEach(row -> common.retainAll(parts.apply(row)));
        return common;
    }

    private static String pair(Result row) {
        return row.src() + " to " + row.dst();
    }
}

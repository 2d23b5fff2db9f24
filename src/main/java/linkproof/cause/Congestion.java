package linkproof.cause;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.fabric.End;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.finding.FindingDraft;
import linkproof.judge.LoadReferences;
import linkproof.judge.Symptom;
import linkproof.locate.LoadAnalysis;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.Layout;

/**
 * Findings for the rows that are good alone and bad under load. They accuse no host, since a flow can suffer from a
 * bottleneck that others cause; what all the rows have in common is given as the place to look.
 */
final class Congestion {
    private static final int MOST_SWITCHES = 8;

    private final LoadAnalysis load;
    private final Layout layout;
    private final Symptom symptom;
    private final List<Result> rows;

    private Congestion(LoadAnalysis load, Symptom symptom, List<Result> rows) {
        this.load = load;
        this.symptom = symptom;
        this.rows = rows;
        layout = load.parts().layout();
    }

    static List<Finding> findings(LoadAnalysis load) {
        List<Result> suspects = load.suspects();
        List<Result> slow = suspects.stream()
                .filter(row ->
                        load.references().isSlow(row) && !load.references().isBusy(row))
                .toList();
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
        List<String> leaves = nameTheSharedHost(draft) ? List.of() : nameTheSharedUplinks(draft);
        LoadReferences references = load.references();
        ToDoubleFunction<Result> share = row -> symptom == Symptom.SLOW ? references.share(row, row.outcome()) : 0;
        Result median = Median.by(rows, share);
        Result worst = Collections.min(rows, Comparator.comparingDouble(share));
        return draft.showing(new Figures.Congested(
                rows.size(),
                load.rows().size(),
                rows.stream().filter(load::isGoodAlone).count(),
                worst.src(),
                worst.dst(),
                symptom == Symptom.SLOW
                        ? new Figures.Shares(
                                share.applyAsDouble(median), share.applyAsDouble(worst), references.heldTo(median))
                        : null,
                leaves,
                BadRows.counters(rows.stream())));
    }

    private boolean nameTheSharedHost(FindingDraft draft) {
        Set<Integer> ranks = common(row -> List.of(row.src().rank(), row.dst().rank()));
        if (ranks.size() == 1) {
            int rank = ranks.iterator().next();
            Optional<End> nic =
                    common(row -> List.of(row.src(), row.dst())).stream().findAny();
            draft.suspects(List.of(new Suspect(
                    rank, layout.nodes().get(rank).host(), nic.map(End::nic).orElse(null), null)));
        }
        return ranks.size() == 1;
    }

    /** Returns the leaves between which all the rows cross the spine, unless they share the uplink of one. */
    private List<String> nameTheSharedUplinks(FindingDraft draft) {
        if (!rows.stream().allMatch(row -> layout.crossesLeaves(row.transfer()))) {
            return List.of();
        }
        Set<String> shared = common(this::leaves);
        if (shared.size() == 1) {
            draft.atSwitch(shared.iterator().next(), PartNames.UPLINK);
            return List.of();
        }
        List<String> all = rows.stream()
                .flatMap(row -> leaves(row).stream())
                .distinct()
                .sorted()
                .toList();
        draft.suspectSwitches(all.size() <= MOST_SWITCHES ? all : List.of());
        return all;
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
}

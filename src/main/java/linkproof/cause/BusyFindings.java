package linkproof.cause;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.fabric.BusyWith;
import linkproof.fabric.End;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.ExaminedStage;
import linkproof.locate.LoadAnalysis;
import linkproof.locate.StageAnalysis;
import linkproof.result.Busy;
import linkproof.result.Result;
import linkproof.result.Side;

/** A warning for each host that was short of CPU, and each NIC that had other traffic, while transfers with it stayed slow. */
public final class BusyFindings {
    /** A row that was slow this often, and last with a busy end, was not just unlucky. */
    private static final int ATTEMPTS_TO_STAY_BUSY = 3;

    private record BusyEnd(End end, Busy busy) {
        boolean isOfTheNic() {
            return busy.by() == BusyWith.OTHER_TRAFFIC;
        }
    }

    private BusyFindings() {}

    static List<Finding> of(ExaminedStage examined) {
        StageAnalysis stage = examined.analysis();
        References references = stage.references();
        return of(Stream.of(
                        stage.busy().rows().stream(),
                        stage.collided().stream()
                                .filter(row -> row.attempts().size() >= ATTEMPTS_TO_STAY_BUSY
                                        && references.isBusy(row, row.outcome())
                                        && row.attempts().stream()
                                                .allMatch(attempt -> references.isSlow(row, attempt))),
                        examined.load().map(LoadAnalysis::busy).orElse(List.of()).stream())
                .flatMap(rows -> rows)
                // A part that an earlier stage found slow accounts for these, however busy their ends were.
                .filter(row -> !stage.known().has(Symptom.SLOW, row.transfer()))
                .toList());
    }

    /** An end that was busiest in few of the rows of another was only held up by that one. */
    public static List<Finding> of(List<Result> slow) {
        Map<List<Object>, List<BusyEnd>> byPart = new LinkedHashMap<>();
        Map<Integer, Long> byRank = slow.stream()
                .flatMap(row -> held(row).stream())
                .collect(Collectors.groupingBy(held -> held.end.rank(), Collectors.counting()));
        for (Result row : slow) {
            long most = Math.max(
                    byRank.getOrDefault(row.src().rank(), 0L),
                    byRank.getOrDefault(row.dst().rank(), 0L));
            held(row)
                    .filter(held -> 2 * byRank.getOrDefault(held.end.rank(), 0L) > most)
                    .ifPresent(held -> byPart.computeIfAbsent(
                                    List.of(held.isOfTheNic() ? held.end : held.end.rank()), _ -> new ArrayList<>())
                            .add(held));
        }
        return byPart.values().stream().map(BusyFindings::finding).toList();
    }

    /** Other traffic on a NIC takes its host's CPUs too, which is no second finding. */
    static List<Finding> oncePerCause(List<Finding> findings) {
        Set<Integer> flooded = findings.stream()
                .filter(finding -> isBusy(finding, Kind.NIC))
                .map(Finding::rank)
                .collect(Collectors.toSet());
        return findings.stream()
                .filter(finding -> !(isBusy(finding, Kind.NODE) && flooded.contains(finding.rank())))
                .toList();
    }

    private static boolean isBusy(Finding finding, Kind kind) {
        return finding.kind() == kind && finding.cause().equals("busy");
    }

    private static Optional<BusyEnd> held(Result row) {
        return row.outcome()
                .conditions()
                .mainCause()
                .map(busy -> new BusyEnd(busy.at() == Side.SRC ? row.src() : row.dst(), busy));
    }

    private static Finding finding(List<BusyEnd> times) {
        BusyEnd median = Median.by(times, held -> held.busy.share());
        FindingDraft draft = median.isOfTheNic()
                ? Finding.of(Kind.NIC, "busy").nic(median.end)
                : Finding.of(Kind.NODE, "busy").node(median.end.rank(), median.end.host());
        return draft.warning().showing(new Figures.KeptBusy(times.size(), median.busy.by(), median.busy.share()));
    }
}

package linkproof.history.regression;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.cause.Diagnosis;
import linkproof.finding.Age;
import linkproof.history.baseline.Baseline;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.Figure;
import linkproof.history.baseline.Hardware;
import linkproof.history.baseline.HardwareLog;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.RunFigures;
import linkproof.record.RunRecord;

/** The sentences that say what the history did and did not judge in a run. */
public record HistoryNotes(RunRecord run, RunFigures figures, Map<Figure, Comparison> comparisons, Past past) {
    public static final String PREFIX = "History: ";

    /** The run's own notes, without those that another history wrote or that no longer hold, and then these. */
    List<String> write(List<Regression> regressions, List<HardwareLog.Entry> newHardware, List<OpenFinding> stillOpen) {
        Stream<String> own = run.conclusion().notes().stream()
                .filter(note -> !note.startsWith(PREFIX)
                        && (comparisons.isEmpty() || !note.endsWith(Diagnosis.SPEED_NOT_JUDGED)));
        Stream<String> added = Stream.of(
                        order(), coverage(), unconfirmed(regressions), hardware(newHardware), open(stillOpen))
                .flatMap(notes -> notes);
        return Stream.concat(own, added.map(note -> PREFIX + note)).toList();
    }

    private Stream<String> order() {
        return past.hasOvertaken(run.header())
                ? Stream.of(
                        "a later run of these hosts is stored already, so this one neither opens nor clears a finding.")
                : Stream.of();
    }

    private Stream<String> coverage() {
        List<Figure> measured =
                figures.all().stream().filter(Figure::isMeasured).toList();
        long nics = nics(measured.stream()).size();
        List<Figure> unjudged = measured.stream()
                .filter(figure -> !comparisons.containsKey(figure))
                .toList();
        if (unjudged.isEmpty()) {
            return Stream.of(Words.count(nics, "NIC") + " compared with their baselines.");
        }
        Set<NicName> lacking = nics(unjudged.stream());
        List<String> stages = unjudged.stream()
                .map(figure -> figure.track().series().stage())
                .distinct()
                .toList();
        return Stream.of("no baseline yet in " + Words.firstFew(stages) + " for "
                + (lacking.size() == nics
                        ? "any NIC"
                        : lacking.size() + " of " + nics + " NICs (" + Words.firstFew(lacking) + ")")
                + "; one forms from " + Baseline.RUNS_TO_FORM + " good runs with the same settings.");
    }

    private Stream<String> unconfirmed(List<Regression> regressions) {
        Set<NicName> dropped =
                nics(comparisons.values().stream().filter(Comparison::dropped).map(Comparison::figure));
        return dropped.isEmpty() || !regressions.isEmpty()
                ? Stream.of()
                : Stream.of("a single reading was below the baseline on " + Words.firstFew(dropped)
                        + "; it is a regression if the next run agrees.");
    }

    private Stream<String> hardware(List<HardwareLog.Entry> entries) {
        Map<Boolean, List<HardwareLog.Change>> replacing = entries.stream()
                .flatMap(entry ->
                        past.hardware().changes(entry.nic(), entry.since().minusNanos(1), entry.since()).stream())
                .collect(groupingBy(change -> change.what().equals(Hardware.CARD)));
        return Stream.concat(
                Stream.ofNullable(replacing.get(true))
                        .map(cards -> "replaced, and held to the baseline of the card before: "
                                + HardwareLog.describe(cards) + "."),
                Stream.ofNullable(replacing.get(false))
                        .map(others -> "changed: " + HardwareLog.describe(others) + "."));
    }

    private static Stream<String> open(List<OpenFinding> stillOpen) {
        List<String> named = stillOpen.stream()
                .sorted(Comparator.comparing(
                                (OpenFinding open) -> open.finding().severity())
                        .reversed())
                .map(open -> open.finding().id() + " since " + Age.day(open.firstSeen()))
                .toList();
        return named.isEmpty()
                ? Stream.of()
                : Stream.of("still open until a run measures it again:  " + Words.firstFew(named) + ".");
    }

    private static Set<NicName> nics(Stream<Figure> some) {
        return new TreeSet<>(some.map(figure -> figure.track().nic()).collect(toSet()));
    }
}

package linkproof.cause;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.finding.Figures;
import linkproof.finding.Speed;
import linkproof.judge.Observation;
import linkproof.judge.Symptom;
import linkproof.locate.StageAnalysis;
import linkproof.result.Result;
import linkproof.result.Side;

/** Some rows with one symptom, as the figures of a finding. */
record BadRows(StageAnalysis analysis, Symptom symptom, List<Observation> seen) {
    /** The worst counters say enough. */
    private static final int MOST_COUNTERS = 8;

    Figures.Readings readings() {
        return new Figures.Readings(
                seen.size(),
                symptom == Symptom.SLOW ? medianSpeed() : null,
                symptom.mayPass()
                        ? rows().mapToLong(row -> row.history().size() - (row.probe() ? 0 : 1))
                                .sum()
                        : null,
                symptom == Symptom.SLOW
                        ? null
                        : rows().map(row -> Symptom.telling(row).detail())
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null),
                counters(rows()));
    }

    /** How many of the rows each NIC is in, for the few that are in most. */
    Map<String, Long> commonestNics() {
        return largest(seen.stream()
                .flatMap(row -> Stream.of(row.transfer().src(), row.transfer().dst()))
                .collect(Collectors.groupingBy(
                        port -> analysis.layout().end(port).toString(), LinkedHashMap::new, Collectors.counting())));
    }

    static Map<String, Long> counters(Stream<Result> rows) {
        Map<String, Long> rises = new TreeMap<>();
        rows.forEach(row -> row.history().stream()
                .flatMap(attempt -> attempt.counters().stream())
                .forEach(rise -> rises.merge(
                        rise.name() + " of " + (rise.at() == Side.SRC ? row.src() : row.dst()), rise.by(), Long::sum)));
        return largest(rises);
    }

    private static Map<String, Long> largest(Map<String, Long> counts) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(MOST_COUNTERS)
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, LinkedHashMap::new));
    }

    private Speed medianSpeed() {
        Observation median = seen.stream()
                .sorted(Comparator.comparingDouble(Observation::speed))
                .toList()
                .get(seen.size() / 2);
        Result row = analysis.row(median.transfer()).orElseThrow();
        return analysis.references().compared(row, row.outcome());
    }

    private Stream<Result> rows() {
        return seen.stream().map(row -> analysis.row(row.transfer()).orElseThrow());
    }
}

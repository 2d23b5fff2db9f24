package linkproof.cause;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Speed;
import linkproof.judge.LossReferences;
import linkproof.judge.Observation;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.StageAnalysis;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.schedule.Transfer;

/** Some rows with one symptom, as the figures of a finding. */
record BadRows(StageAnalysis analysis, Symptom symptom, List<Observation> seen) {
    /** The worst counters say enough. */
    private static final int MOST_COUNTERS = 8;

    /** Without flow control, a narrow link loses packets too, but nothing reads much above its median. */
    private static final double SPREAD_OF_A_NARROW_LINK = 1.15;

    /** As a finding has it. */
    String cause() {
        return packetLimit().isPresent() ? "mtu" : isLossy() ? "lossy" : symptom.toString();
    }

    private Optional<Figures.PacketLimit> packetLimit() {
        return seen.stream()
                .filter(_ -> symptom.mayPass())
                .flatMap(row -> analysis.packetLimit(row.transfer()).stream())
                .findFirst();
    }

    private boolean isLossy() {
        References references = analysis.references();
        if (symptom != Symptom.SLOW || seen.isEmpty()) {
            return false;
        }
        long slow = slowRows().count();
        double[] speeds = rows().flatMap(row -> row.history().stream())
                .filter(attempt -> References.isMeasured(attempt) && !attempt.mayShareLinks())
                .mapToDouble(References::speed)
                .sorted()
                .toArray();
        boolean steadilySlow = slow == seen.size()
                && rows().anyMatch(references.loss()::isInSoftware)
                && (speeds.length == 0
                        || speeds[speeds.length - 1] < SPREAD_OF_A_NARROW_LINK * Median.lower(Arrays.stream(speeds)));
        return slow == 0
                || (!steadilySlow
                        && 2 * rows().filter(references.loss()::isLossy).count() >= seen.size());
    }

    private Stream<Result> slowRows() {
        return rows().filter(row ->
                analysis.references().isSlow(row, analysis.references().telling(row)));
    }

    Figures.Readings readings() {
        LossReferences loss = analysis.references().loss();
        return new Figures.Readings(
                seen.size(),
                symptom == Symptom.SLOW && !isLossy() ? medianSpeed() : null,
                isLossy() ? new Figures.Loss(Median.upper(rows().mapToDouble(loss::share)), loss.usual()) : null,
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
                packetLimit().orElse(null),
                counters(rows()));
    }

    /** A NIC that all the rows have in common may be bad only now and then, which looks the same as a cable on its routes. */
    List<Finding.Suspect> inEveryRow() {
        Transfer first = seen.getFirst().transfer();
        return Stream.of(first.src(), first.dst())
                .filter(port -> seen.stream()
                        .allMatch(row -> row.transfer().src().equals(port)
                                || row.transfer().dst().equals(port)))
                .map(analysis.layout()::end)
                .map(end -> new Finding.Suspect(end.rank(), end.host(), end.nic(), null))
                .toList();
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

    /** Of the rows that had their links to themselves, if any did. */
    private Speed medianSpeed() {
        References references = analysis.references();
        List<Result> slow = slowRows().toList();
        List<Result> alone = slow.stream()
                .filter(row -> !references.telling(row).mayShareLinks())
                .toList();
        Result median = Median.by(alone.isEmpty() ? slow : alone, row -> References.speed(references.telling(row)));
        return references.compared(median, references.telling(median));
    }

    private Stream<Result> rows() {
        return seen.stream().map(row -> analysis.row(row.transfer()).orElseThrow());
    }
}

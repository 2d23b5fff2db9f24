package linkproof.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import linkproof.preset.Measure;
import linkproof.record.Attempt;
import linkproof.record.Conclusion;
import linkproof.record.Header;
import linkproof.record.Header.StagePlan;
import linkproof.record.Result;
import linkproof.record.RunRecord;
import linkproof.report.View.Rows;
import linkproof.units.RateUnit;

/**
 * A run record as every format needs it: sorted, with its probes set apart and its unit chosen.
 *
 * @param results fastest first and unmeasured last, as are {@code probes}
 */
record Report(
        Header header,
        List<Result> results,
        List<Result> probes,
        Conclusion conclusion,
        View view,
        RateUnit unit,
        HostNames names) {

    static final Comparator<Result> FASTEST_FIRST = Comparator.comparing(
                    (Result row) -> row.outcome().bytesPerSecond(), Comparator.nullsLast(Comparator.reverseOrder()))
            .thenComparing(Result::outcome, Comparator.comparingLong(Report::latencyOrLast))
            .thenComparing(row -> row.src().port())
            .thenComparing(row -> row.dst().port());

    static Report of(RunRecord record, View view) {
        List<Result> rows = record.results().stream().sorted(FASTEST_FIRST).toList();
        List<Result> results = rows.stream().filter(row -> !row.probe()).toList();
        return new Report(
                record.header(),
                results,
                rows.stream().filter(Result::probe).toList(),
                record.conclusion(),
                view,
                view.units() == null ? fitting(results) : view.units(),
                HostNames.of(record.header().inventory()));
    }

    private static long latencyOrLast(Attempt attempt) {
        return attempt.latencyNs() == null
                ? Long.MAX_VALUE
                : attempt.latencyNs().p50();
    }

    /** Empty for a stage that is no load. */
    Optional<LoadSummary> load(StageResults stage) {
        List<Result> alone = probes.stream()
                .filter(row -> row.stage().equals(stage.name() + StagePlan.ALONE))
                .toList();
        return header.stages().stream()
                .filter(plan -> plan.name().equals(stage.name()) && Measure.of(plan) == Measure.LOAD)
                .findAny()
                .flatMap(_ -> LoadSummary.of(stage.rows(), alone));
    }

    Rows rowsOr(Rows fallback) {
        return Objects.requireNonNullElse(view.rows(), fallback);
    }

    /** In the order of the plan, with those that the run never reached. */
    List<StageResults> stages() {
        Map<String, List<Result>> rows = new LinkedHashMap<>();
        Map<String, Long> planned = new LinkedHashMap<>();
        for (Header.StagePlan stage : header.stages()) {
            rows.put(stage.name(), new ArrayList<>());
            planned.put(stage.name(), stage.transfers());
        }
        results.forEach(
                row -> rows.computeIfAbsent(row.stage(), _ -> new ArrayList<>()).add(row));
        return rows.entrySet().stream()
                .map(stage ->
                        new StageResults(stage.getKey(), planned.getOrDefault(stage.getKey(), 0L), stage.getValue()))
                .toList();
    }

    /** A rate in the report's unit, with two decimals, and at least three digits so that a crawl does not read as 0. */
    String amount(double bytesPerSecond) {
        BigDecimal amount = BigDecimal.valueOf(unit.fromBytesPerSecond(bytesPerSecond));
        int forThreeDigits = amount.scale() - amount.precision() + 3;
        return amount.setScale(Math.max(2, forThreeDigits), RoundingMode.HALF_UP)
                .toPlainString();
    }

    /** A row's bandwidth, or what stands in for it where it has none. */
    String amountOr(Result row, String unmeasured) {
        Long rate = row.outcome().bytesPerSecond();
        return rate == null ? unmeasured : amount(rate.doubleValue());
    }

    /** The small messages of a sweep have no say. */
    private static RateUnit fitting(List<Result> results) {
        long largest = results.stream()
                .filter(row -> row.outcome().bytesPerSecond() != null)
                .mapToLong(Result::messageBytes)
                .max()
                .orElse(0);
        return Spread.of(results.stream()
                        .filter(row -> row.messageBytes() == largest)
                        .toList())
                .map(spread -> RateUnit.fitting(spread.median()))
                .orElse(RateUnit.GIGABYTES);
    }
}

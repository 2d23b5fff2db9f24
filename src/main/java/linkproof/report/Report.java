package linkproof.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import linkproof.compact.Positions;
import linkproof.compact.Views;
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
 * A run record as every format needs it: with its probes set apart and its unit chosen. The rows are in the
 * record's order, as only those that are listed are worth sorting.
 */
record Report(
        Header header,
        List<Result> results,
        List<Result> probes,
        Conclusion conclusion,
        View view,
        RateUnit unit,
        HostNames names) {

    /** Those with no figure come last. */
    static final Comparator<Result> FASTEST_FIRST = Comparator.comparingLong(
                    (Result row) -> -Objects.requireNonNullElse(row.outcome().bytesPerSecond(), -1L))
            .thenComparingLong(row -> latencyOrLast(row.outcome()))
            .thenComparing(row -> row.src().port())
            .thenComparing(row -> row.dst().port());

    static Report of(RunRecord record, View view) {
        List<Result> results = Views.where(record.results(), row -> !row.probe());
        return new Report(
                record.header(),
                results,
                results.size() == record.results().size() ? List.of() : Views.where(record.results(), Result::probe),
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

    /** Of some rows, those that the reader asked for or else these, fastest first. */
    List<Result> listed(List<Result> rows, Rows unasked) {
        return Views.sorted(
                Views.where(rows, Objects.requireNonNullElse(view.rows(), unasked)::include), FASTEST_FIRST);
    }

    /** In the order of the plan, with those that the run never reached. */
    List<StageResults> stages() {
        Map<String, Positions> rows = new LinkedHashMap<>();
        Map<String, Long> planned = new LinkedHashMap<>();
        for (Header.StagePlan stage : header.stages()) {
            rows.put(stage.name(), new Positions());
            planned.put(stage.name(), stage.transfers());
        }
        for (int position = 0; position < results.size(); position++) {
            rows.computeIfAbsent(results.get(position).stage(), _ -> new Positions())
                    .add(position);
        }
        return rows.entrySet().stream()
                .map(stage -> new StageResults(
                        stage.getKey(),
                        planned.getOrDefault(stage.getKey(), 0L),
                        stage.getValue().in(results)))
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
        return Spread.of(Views.where(results, row -> row.messageBytes() == largest))
                .map(spread -> RateUnit.fitting(spread.median()))
                .orElse(RateUnit.GIGABYTES);
    }
}

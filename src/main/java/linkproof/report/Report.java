package linkproof.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import linkproof.preset.Measure;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.report.View.RowFilter;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.TransferOutcome.Failure;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import linkproof.units.RateUnit;

/**
 * A run record as every format needs it: with its probes set apart and its unit chosen. The rows are in the
 * record's order, as only those that are listed are worth sorting.
 *
 * @param stages in the order of the plan, with those that the run never reached
 */
record Report(
        RunRecord run,
        Rows results,
        Rows probes,
        List<StageResults> stages,
        View view,
        RateUnit unit,
        HostNames names) {

    private static final Comparator<Result> BY_PORTS = Comparator.comparing(
                    (Result row) -> row.src().port())
            .thenComparing(row -> row.dst().port());

    static Report of(RunRecord record, View view) {
        Rows all = record.results();
        Rows.Selection results = all.selection();
        Rows.Selection probes = all.selection();
        Map<String, StageResults> stages = new LinkedHashMap<>();
        record.header()
                .stages()
                .forEach(plan -> stages.put(plan.name(), new StageResults(plan.name(), plan.transfers(), all)));
        for (int position = 0; position < all.size(); position++) {
            Result row = all.get(position);
            (row.probe() ? probes : results).add(position);
            if (!row.probe()) {
                stages.computeIfAbsent(row.stage(), name -> new StageResults(name, 0, all))
                        .add(row, position);
            }
        }
        return new Report(
                record,
                results.rows(),
                probes.rows(),
                List.copyOf(stages.values()),
                view,
                view.units() == null ? fitting(stages.values()) : view.units(),
                view.screen().isTerminal()
                        ? HostNames.withoutDomains(record.header().inventory())
                        : HostNames.of(record.header().inventory()));
    }

    Header header() {
        return run.header();
    }

    Conclusion conclusion() {
        return run.conclusion();
    }

    /** These and the slowest take half of the rows each at most, so that no row is among both. */
    List<Result> fastest(Rows rows) {
        return rows.least(Math.min(view.top(), Math.ceilDiv(rows.size(), 2)), Report::place, BY_PORTS);
    }

    List<Result> slowest(Rows rows) {
        return rows.greatest(Math.min(view.top(), rows.size() / 2), Report::place, BY_PORTS);
    }

    /** The fastest first: bandwidths, then latencies, then the rows with no figure. */
    private static long place(Result row) {
        return switch (row.transferOutcome()) {
            case Throughput throughput -> ~throughput.bytesPerSecond();
            case Latency latency -> latency.latencyNs().p50();
            case Failure _ -> Long.MAX_VALUE;
        };
    }

    /** Empty for a stage that is no load. */
    Optional<LoadSummary> load(StageResults stage) {
        List<Result> alone = probes.stream()
                .filter(row -> row.stage().equals(stage.name() + StagePlan.ALONE))
                .toList();
        return header().stages().stream()
                .filter(plan -> plan.name().equals(stage.name()) && Measure.of(plan) == Measure.LOAD)
                .findAny()
                .flatMap(_ -> LoadSummary.of(stage.rows(), alone));
    }

    /** Empty unless the stage is a ring or an all-to-all. */
    Optional<LoadTotals> totals(StageResults stage) {
        return header().stages().stream()
                .filter(plan -> plan.name().equals(stage.name()))
                .findAny()
                .flatMap(plan -> LoadTotals.of(plan, stage));
    }

    /** Of some rows, those that the reader asked for or else these, fastest first. */
    Rows listed(Rows rows, RowFilter unasked) {
        return rows.where(Objects.requireNonNullElse(view.rows(), unasked)::include)
                .sorted(Report::place, BY_PORTS);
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
        return row.transferOutcome() instanceof Throughput throughput
                ? amount((double) throughput.bytesPerSecond())
                : unmeasured;
    }

    /** The small messages of a sweep have no say. */
    private static RateUnit fitting(Collection<StageResults> stages) {
        List<Rows> rated = stages.stream()
                .map(StageResults::comparable)
                .filter(rows -> !rows.isEmpty() && rows.getFirst().transferOutcome() instanceof Throughput)
                .toList();
        long largest = rated.stream()
                .mapToLong(rows -> rows.getFirst().messageBytes())
                .max()
                .orElse(0);
        return BandwidthSpread.of(rated.stream()
                        .filter(rows -> rows.getFirst().messageBytes() == largest)
                        .reduce(Rows.NONE, Rows::followedBy))
                .map(spread -> RateUnit.fitting(spread.median()))
                .orElse(RateUnit.GIGABYTES);
    }
}

package linkproof.report;

import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import linkproof.report.LoadSummary.Total;
import linkproof.result.Interval;
import linkproof.units.ByteSize;
import linkproof.units.Durations;

/** The tables that some stages add to their summaries: by size, by loaded step and by interval. */
final class StageTables {
    private static final int MOST_STEPS = 32;

    private final Report report;
    private final StageResults stage;
    private final PrintWriter out;

    StageTables(Report report, StageResults stage, PrintWriter out) {
        this.report = report;
        this.stage = stage;
        this.out = out;
    }

    void print() {
        SweepSummary.of(stage).ifPresent(this::sizes);
        report.load(stage).ifPresent(this::steps);
        List<Interval> intervals = report.conclusion().intervals().stream()
                .filter(interval -> interval.stage().equals(stage.name()))
                .toList();
        if (!intervals.isEmpty()) {
            intervals(intervals);
        }
    }

    private void sizes(SweepSummary sweep) {
        Columns table = new Columns("Size", "Minimum", "Median", "Maximum", "")
                .indented()
                .rightAligned(0, 1, 2, 3);
        for (SweepSummary.AtSize size : sweep.sizes()) {
            table.row(
                    new ByteSize(size.messageBytes()).toString(),
                    amount(size.minimumBytesPerSecond()),
                    amount(size.medianBytesPerSecond()),
                    amount(size.maximumBytesPerSecond()),
                    report.unit().toString());
        }
        out.println();
        table.print(out);
        out.println("  Messages of " + new ByteSize(sweep.halfPeakMessageBytes()) + " reach half of the peak, "
                + amount(sweep.peakBytesPerSecond()) + " " + report.unit() + ".");
    }

    private void steps(LoadSummary load) {
        List<Total> shown = load.steps().stream()
                .sorted(Comparator.comparingLong(Total::bytesPerSecond))
                .limit(MOST_STEPS)
                .sorted(Comparator.comparingLong(Total::step))
                .toList();
        Columns table = new Columns(
                        "Step", "Size", "Node", "Flows", "Total " + report.unit(), "Fairness", "Alone", "Share", "")
                .indented()
                .rightAligned(0, 1, 3, 4, 5, 6, 7);
        boolean sweeps = stage.sweeps();
        for (Total total : shown) {
            Long alone = total.aloneBytesPerSecond();
            Long measured = total.measuredAlone();
            table.row(
                    Long.toString(total.step()),
                    sweeps ? new ByteSize(total.messageBytes()).toString() : "",
                    total.hub() == null
                            ? ""
                            : report.names()
                                    .host(total.hub().rank(), total.hub().host()),
                    Integer.toString(total.flows()),
                    amount(total.bytesPerSecond()),
                    String.format(Locale.ROOT, "%.3f", total.fairness()),
                    alone == null ? "" : amount(alone),
                    alone == null ? "" : Math.round(100.0 * total.bytesPerSecond() / alone) + "%",
                    measured == null || measured == total.flows() ? "" : "estimated; " + measured + " measured alone");
        }
        out.println();
        table.print(out);
        if (shown.size() < load.steps().size()) {
            out.println("  These are the lowest of " + load.steps().size() + " steps. --format json has them all.");
        }
    }

    private void intervals(List<Interval> intervals) {
        Columns table = new Columns("From", "For", "Total " + report.unit(), "Lowest", "Failed", "Corrupt", "Counters")
                .indented()
                .rightAligned(1, 2, 3, 4, 5);
        for (Interval interval : intervals) {
            table.row(
                    interval.started().truncatedTo(ChronoUnit.SECONDS).toString(),
                    Durations.format(interval.length()),
                    amount(interval.bytesPerSecond()),
                    interval.steps() == 1 ? "" : amount(interval.lowestBytesPerSecond()),
                    interval.failed() + " of " + interval.transfers(),
                    Long.toString(interval.corrupt()),
                    interval.counters().entrySet().stream()
                            .map(counter -> counter.getKey() + " +" + counter.getValue())
                            .collect(Collectors.joining(", ")));
        }
        out.println();
        table.print(out);
    }

    private String amount(long bytesPerSecond) {
        return report.amount((double) bytesPerSecond);
    }
}

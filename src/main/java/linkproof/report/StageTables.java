package linkproof.report;

import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.report.LoadSummary.Total;
import linkproof.report.LoadTotals.Carried;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.units.ByteSize;
import linkproof.units.Durations;

/** The tables that some stages add to their summaries: by size, by loaded step, by node and rail, and by interval. */
final class StageTables {
    private static final int MOST_STEPS = 32;
    private static final int MOST_NODES_ON_A_TERMINAL = 16;

    private final Report report;
    private final StageResults stage;
    private final Page out;

    StageTables(Report report, StageResults stage, Page out) {
        this.report = report;
        this.stage = stage;
        this.out = out;
    }

    void print() {
        SweepSummary.of(stage).ifPresent(this::sizes);
        report.load(stage).ifPresent(this::steps);
        report.totals(stage).ifPresent(totals -> {
            totals(totals, "Sent", Carried::sentBytesPerSecond);
            totals(totals, "Received", Carried::receivedBytesPerSecond);
        });
        List<Interval> intervals = report.conclusion().intervals().stream()
                .filter(interval -> interval.stage().equals(stage.name()))
                .toList();
        if (!intervals.isEmpty()) {
            intervals(intervals);
        }
    }

    private void sizes(SweepSummary sweep) {
        Columns table = new Columns("Size", "Minimum", "Median", "Maximum", "", "Messages/s")
                .indented()
                .rightAligned(0, 1, 2, 3, 5);
        for (SweepSummary.AtSize size : sweep.sizes()) {
            table.row(
                    new ByteSize(size.messageBytes()).toString(),
                    amount(size.minimumBytesPerSecond()),
                    amount(size.medianBytesPerSecond()),
                    amount(size.maximumBytesPerSecond()),
                    report.unit().toString(),
                    size.messageBytes() > Result.LARGEST_SMALL_MESSAGE
                            ? ""
                            : String.format(Locale.ROOT, "%,d", size.medianBytesPerSecond() / size.messageBytes()));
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
                .rightAligned(0, 1, 3, 4, 5, 6, 7)
                .names(2)
                .endingInProse();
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

    /** A line for each node and a column for each rail, with their sums. */
    private void totals(LoadTotals totals, String way, ToLongFunction<Carried> rate) {
        boolean few = out.screen().isTerminal() && report.view().rows() == null;
        List<Carried> shown = totals.nodes().stream()
                .sorted(Comparator.comparingLong(rate))
                .limit(few ? MOST_NODES_ON_A_TERMINAL : Long.MAX_VALUE)
                .sorted(Comparator.comparingInt(StageTables::rank))
                .toList();
        Map<Integer, List<Carried>> byRank = totals.nics().stream().collect(Collectors.groupingBy(StageTables::rank));
        Columns table = new Columns(cells(
                        way + " " + report.unit(),
                        totals.rails().stream().map(rail -> String.valueOf(rail.nic())),
                        "Total"))
                .indented()
                .names(0)
                .rightAligned(
                        IntStream.rangeClosed(1, totals.rails().size() + 1).toArray());
        for (Carried node : shown) {
            Stream<String> nics = totals.rails().stream()
                    .map(rail -> byRank.getOrDefault(rank(node), List.of()).stream()
                            .filter(nic -> Objects.equals(nic.rail(), rail.rail()))
                            .findAny()
                            .map(nic -> amount(rate.applyAsLong(nic)))
                            .orElse("-"));
            table.row(cells(
                    report.names().host(rank(node), String.valueOf(node.host())),
                    nics,
                    amount(rate.applyAsLong(node))));
        }
        table.row(cells(
                "Total",
                totals.rails().stream().map(rail -> amount(rate.applyAsLong(rail))),
                amount(totals.rails().stream().mapToLong(rate).sum())));
        out.println();
        table.print(out);
        if (shown.size() < totals.nodes().size()) {
            out.println(
                    "  These are the lowest of " + totals.nodes().size() + " nodes. `--results bad` shows them all.");
        }
    }

    private static int rank(Carried part) {
        return Objects.requireNonNull(part.rank());
    }

    private static String[] cells(String first, Stream<String> middle, String last) {
        return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last))
                .toArray(String[]::new);
    }

    private void intervals(List<Interval> intervals) {
        Columns table = new Columns("From", "For", "Total " + report.unit(), "Lowest", "Failed", "Corrupt", "Counters")
                .indented()
                .rightAligned(1, 2, 3, 4, 5)
                .endingInProse();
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

package linkproof.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.result.Percentiles;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Latency;
import linkproof.units.ByteSize;
import linkproof.units.Durations;

/** A stage in a few lines: its extremes, its spread, and how its transfers ended. */
final class SummaryText {
    private final Report report;
    private final StageResults stage;

    SummaryText(Report report, StageResults stage) {
        this.report = report;
        this.stage = stage;
    }

    void print(PrintWriter out) {
        Rows measured = stage.comparable();
        String size = stage.sweeps() && !measured.isEmpty()
                ? ", at " + new ByteSize(measured.getFirst().messageBytes())
                : "";
        out.println("Summary of stage " + Printable.of(stage.name()) + size);
        boolean latency = !measured.isEmpty() && measured.getFirst().transferOutcome() instanceof Latency;
        Columns extremes = new Columns("", "", "", "", "", "").indented().rightAligned(1);
        add(extremes, "Fastest", report.fastest(measured));
        add(extremes, "Slowest", report.slowest(measured));
        extremes.print(out);
        new Columns("", "")
                .indented()
                .row(
                        latency ? "Latency" : "Bandwidth",
                        latency
                                ? latencies(measured)
                                : BandwidthSpread.of(measured).map(this::spread).orElse("nothing was measured"))
                .row("Transfers", counts())
                .row("Paths", stage.proven() + " proven, " + stage.unproven() + " unproven")
                .print(out);
        new StageTables(report, stage, out).print();
    }

    private void add(Columns extremes, String title, List<Result> rows) {
        for (int i = 0; i < rows.size(); i++) {
            Result row = rows.get(i);
            extremes.row(
                    // As wide as the titles below, so that both tables line up.
                    i == 0 ? title + "  " : "",
                    figure(row),
                    report.names().nic(row.src()),
                    "->",
                    report.names().nic(row.dst()),
                    row.status() == Status.OK ? "" : row.status().toString());
        }
    }

    private String figure(Result row) {
        return row.transferOutcome() instanceof Latency latency
                ? time(latency.latencyNs().p50())
                : report.amountOr(row, "-") + " " + report.unit();
    }

    private static String latencies(List<Result> rows) {
        Supplier<Stream<Percentiles>> latencies = () -> rows.stream()
                .flatMap(row -> row.transferOutcome() instanceof Latency latency
                        ? Stream.of(latency.latencyNs())
                        : Stream.empty());
        long[] medians = latencies.get().mapToLong(Percentiles::p50).toArray();
        Arrays.sort(medians);
        return "p50 minimum " + time(medians[0]) + ", median "
                + time((long) Median.of(medians.length, index -> (double) medians[index])) + ", maximum "
                + time(medians[medians.length - 1]) + "; worst p99 "
                + time(latencies.get().mapToLong(Percentiles::p99).max().orElseThrow());
    }

    private static String time(long nanos) {
        return Durations.format(Duration.ofNanos(nanos));
    }

    private String spread(BandwidthSpread spread) {
        return "minimum " + report.amount(spread.minimum()) + ", median " + report.amount(spread.median())
                + ", maximum " + report.amount(spread.maximum()) + " " + report.unit();
    }

    private String counts() {

        List<String> counts = new ArrayList<>();
        stage.byStatus().forEach((status, count) -> counts.add(count + " " + status));
        if (stage.notRun() > 0) {
            counts.add(stage.notRun() + " not run");
        }
        return counts.isEmpty() ? "none" : String.join(", ", counts);
    }
}

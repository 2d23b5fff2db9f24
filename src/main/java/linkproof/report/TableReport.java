package linkproof.report;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import linkproof.Words;
import linkproof.report.View.RowFilter;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Percentiles;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.TransferOutcome.Failure;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import linkproof.units.ByteSize;
import linkproof.units.Durations;

/** The report for people: a row per transfer, then summaries, findings and the verdict. */
final class TableReport {
    private static final int MOST_ROWS_UNASKED = 200;

    private final Report report;
    private final PrintWriter out;

    TableReport(Report report, PrintWriter out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        new HeaderText(report).print(out);
        out.println();
        writeResults();
        for (StageResults stage : report.stages()) {
            new SummaryText(report, stage).print(out);
            out.println();
        }
        ConclusionText.print(report, out);
    }

    private void writeResults() {
        int total = report.results().size();
        Rows shown = report.listed(report.results(), total > MOST_ROWS_UNASKED ? RowFilter.BAD : RowFilter.ALL);
        if (!shown.isEmpty()) {
            printTable(shown);
            out.println();
        }
        if (report.view().rows() == null && shown.size() < total) {
            out.println("Of " + total + " rows, the " + (total - shown.size())
                    + " that are ok are not shown. Give --results all to see them.");
            out.println();
        }
    }

    private void printTable(Rows rows) {
        String unit = report.unit().toString();
        Columns table = new Columns(
                        "Stage", "From", "NIC", "To", "NIC", "Size", unit, "p50", "p99", "p99.9", "max", "Status",
                        "GPU", "Detail")
                .rightAligned(5, 6, 7, 8, 9, 10);
        boolean severalStages = report.header().stages().size() > 1;
        boolean sweeps = report.stages().stream().anyMatch(StageResults::sweeps);
        table.print(
                rows.mapped(row -> new String[] {
                    severalStages ? row.stage() : "",
                    report.names().host(row.src()),
                    row.src().nic(),
                    report.names().host(row.dst()),
                    row.dst().nic(),
                    sweeps ? new ByteSize(row.messageBytes()).toString() : "",
                    report.amountOr(row, row.transferOutcome() instanceof Latency ? "" : "-"),
                    time(row, Percentiles::p50),
                    time(row, Percentiles::p99),
                    time(row, Percentiles::p999),
                    time(row, Percentiles::max),
                    row.status().toString(),
                    row.gpu() == null ? "" : row.gpu().toString(),
                    detail(row)
                }),
                out);
    }

    private static String time(Result row, ToLongFunction<Percentiles> percentile) {
        Percentiles times = switch (row.transferOutcome()) {
            case Throughput throughput -> throughput.completionNs();
            case Latency latency -> latency.latencyNs();
            case Failure _ -> null;
        };
        return times == null ? "" : Durations.format(Duration.ofNanos(percentile.applyAsLong(times)));
    }

    private String detail(Result row) {
        Attempt outcome = row.outcome();
        List<String> remarks = new ArrayList<>();
        if (outcome.detail() != null) {
            remarks.add(outcome.detail().replaceFirst("\\.$", ""));
        }
        if (outcome.path() == Proof.UNPROVEN) {
            remarks.add("path unproven");
        }
        if (row.transferOutcome() instanceof Throughput throughput && throughput.pieceBytes() != null) {
            remarks.add("sent in pieces of up to " + new ByteSize(throughput.pieceBytes()));
        }
        if (!row.attempts().isEmpty()) {
            remarks.add(Words.count(row.attempts().size(), "attempt"));
        }
        for (CounterRise rise : outcome.counters()) {
            remarks.add(rise.name() + " +" + rise.by() + " at " + place(row, rise));
        }
        return String.join("; ", remarks);
    }

    private String place(Result row, CounterRise rise) {
        return switch (rise.at()) {
            case SRC -> report.names().nic(row.src());
            case DST -> report.names().nic(row.dst());
            case BOTH -> "both ends";
        };
    }
}

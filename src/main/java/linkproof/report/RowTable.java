package linkproof.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.report.digest.Percentile;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.TransferOutcome.Failure;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import linkproof.units.ByteSize;
import linkproof.units.Durations;

/** A line for each of some rows. */
final class RowTable {
    private static final int STATUS = 11;

    private final Report report;
    private final Page out;

    RowTable(Report report, Page out) {
        this.report = report;
        this.out = out;
    }

    void print(Rows rows) {
        Columns table = new Columns(
                        "Stage",
                        "From",
                        "NIC",
                        "To",
                        "NIC",
                        "Size",
                        report.unit().toString(),
                        "p50",
                        "p99",
                        "p99.9",
                        "max",
                        "Status",
                        "GPU",
                        "Detail")
                .rightAligned(5, 6, 7, 8, 9, 10)
                .keys(6)
                .names(0, 1, 3)
                .endingInProse()
                .paintedBy((row, column) ->
                        column == STATUS ? Colour.of(rows.get(row).status()) : null);
        // A latency has no other figure than its p50.
        boolean latency =
                out.screen().isTerminal() && rows.stream().anyMatch(row -> row.transferOutcome() instanceof Latency);
        table.optional(latency ? new int[] {9, 10, 8, 12} : new int[] {9, 10, 8, 7, 12});
        boolean severalStages = out.screen().isTerminal()
                ? rows.stream()
                        .anyMatch(row ->
                                !row.stage().equals(report.stages().getFirst().name()))
                : report.header().stages().size() > 1;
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
                    time(row, Percentile.P50),
                    time(row, Percentile.P99),
                    time(row, Percentile.P999),
                    time(row, Percentile.MAX),
                    row.status().toString(),
                    row.gpu() == null ? "" : row.gpu().toString(),
                    detail(row)
                }),
                out);
    }

    /** A script counts on the column of a percentile, even where too few messages were sent to give it. */
    private String time(Result row, Percentile point) {
        Long nanos = point.of(row);
        if (nanos == null) {
            return out.screen().isTerminal() || row.transferOutcome() instanceof Failure ? "" : "-";
        }
        return Durations.format(Duration.ofNanos(nanos));
    }

    private String detail(Result row) {
        Attempt outcome = row.outcome();
        List<String> remarks = new ArrayList<>();
        if (outcome.detail() != null) {
            remarks.add(outcome.detail().replaceFirst("\\.$", ""));
        }
        if (outcome.isTooShort()) {
            remarks.add("too short for a bandwidth");
        }
        Stream.ofNullable(row.messagesPerSecond())
                .forEach(rate -> remarks.add(String.format(Locale.ROOT, "%,d messages/s", rate)));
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

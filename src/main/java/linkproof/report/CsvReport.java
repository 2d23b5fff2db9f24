package linkproof.report;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.report.View.RowFilter;
import linkproof.report.digest.Percentile;
import linkproof.result.Result;
import linkproof.result.TransferOutcome;
import linkproof.result.TransferOutcome.Delivered;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import org.jspecify.annotations.Nullable;

/** A line per transfer, for spreadsheets and data frames. What does not apply is an empty cell. */
final class CsvReport {

    private record Field(String name, Function<Result, @Nullable Object> value) {}

    private final Report report;
    private final PrintWriter out;

    CsvReport(Report report, PrintWriter out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        List<Field> fields = fields();
        Csv.write(
                Stream.concat(
                        Stream.of(fields.stream().map(Field::name)),
                        report.listed(report.results(), RowFilter.ALL).stream()
                                .map(row -> fields.stream()
                                        .map(field -> field.value().apply(row)))),
                out);
    }

    private List<Field> fields() {
        return List.of(
                new Field("stage", Result::stage),
                new Field("step", row -> row.outcome().step()),
                new Field("src_rank", row -> row.src().rank()),
                new Field("src_host", row -> row.src().host()),
                new Field("src_nic", row -> row.src().nic()),
                new Field("dst_rank", row -> row.dst().rank()),
                new Field("dst_host", row -> row.dst().host()),
                new Field("dst_nic", row -> row.dst().nic()),
                new Field("status", Result::status),
                new Field("op", Result::op),
                new Field("transport", Result::transport),
                new Field("path", row -> row.outcome().path()),
                new Field("message_bytes", Result::messageBytes),
                figure("bytes", Delivered.class, Delivered::bytes),
                figure("seconds", Delivered.class, Delivered::seconds),
                figure("bytes_per_second", Throughput.class, Throughput::bytesPerSecond),
                new Field("bandwidth", row -> report.amountOr(row, "")),
                new Field("unit", _ -> report.unit()),
                time("completion_p50_ns", Throughput.class, Percentile.P50),
                time("completion_p99_ns", Throughput.class, Percentile.P99),
                time("completion_p999_ns", Throughput.class, Percentile.P999),
                time("completion_max_ns", Throughput.class, Percentile.MAX),
                figure("piece_bytes", Throughput.class, Throughput::pieceBytes),
                new Field("attempts", row -> row.history().size()),
                new Field("counters", CsvReport::counters),
                new Field("detail", row -> row.outcome().detail()),
                time("latency_p50_ns", Latency.class, Percentile.P50),
                time("latency_p99_ns", Latency.class, Percentile.P99),
                time("latency_p999_ns", Latency.class, Percentile.P999),
                time("latency_max_ns", Latency.class, Percentile.MAX),
                new Field("gpu", row -> row.gpu() == null ? null : row.gpu().toString()),
                new Field("messages_per_second", Result::messagesPerSecond),
                new Field("too_short", row -> row.outcome().isTooShort() ? true : null));
    }

    /** A field that only one kind of outcome has. */
    private static <T extends TransferOutcome> Field figure(
            String name, Class<T> kind, Function<T, @Nullable Object> value) {
        return new Field(
                name,
                row -> kind.isInstance(row.transferOutcome()) ? value.apply(kind.cast(row.transferOutcome())) : null);
    }

    private static Field time(String name, Class<? extends Delivered> kind, Percentile point) {
        return new Field(name, row -> kind.isInstance(row.transferOutcome()) ? point.of(row) : null);
    }

    private static String counters(Result row) {
        return row.outcome().counters().stream()
                .map(rise -> rise.at() + ":" + rise.name() + "=" + rise.by())
                .collect(Collectors.joining(" "));
    }
}

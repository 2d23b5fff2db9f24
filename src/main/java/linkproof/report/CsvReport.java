package linkproof.report;

import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import linkproof.report.View.Rows;
import linkproof.result.Percentiles;
import linkproof.result.Result;
import org.jspecify.annotations.Nullable;

/** A line per transfer, for spreadsheets and data frames. What does not apply is an empty cell. */
final class CsvReport {
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+\\-@]");
    private static final CsvFactory CSV = CsvFactory.builder()
            .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build();

    private record Field(String name, Function<Result, @Nullable Object> value) {}

    private final Report report;
    private final PrintWriter out;

    CsvReport(Report report, PrintWriter out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        List<Field> fields = fields();
        try (CsvGenerator csv = CSV.createGenerator(out)) {
            writeLine(csv, fields, Field::name);
            for (Result row : report.listed(report.results(), Rows.ALL)) {
                writeLine(csv, fields, field -> cell(field.value().apply(row)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
                new Field("bytes", row -> row.outcome().bytes()),
                new Field("seconds", row -> row.outcome().seconds()),
                new Field("bytes_per_second", row -> row.outcome().bytesPerSecond()),
                new Field("bandwidth", row -> report.amountOr(row, "")),
                new Field("unit", _ -> report.unit()),
                new Field("completion_p50_ns", row -> time(row.outcome().completionNs(), Percentiles::p50)),
                new Field("completion_p99_ns", row -> time(row.outcome().completionNs(), Percentiles::p99)),
                new Field("completion_p999_ns", row -> time(row.outcome().completionNs(), Percentiles::p999)),
                new Field("completion_max_ns", row -> time(row.outcome().completionNs(), Percentiles::max)),
                new Field("piece_bytes", row -> row.outcome().pieceBytes()),
                new Field("attempts", row -> row.history().size()),
                new Field("counters", CsvReport::counters),
                new Field("detail", row -> row.outcome().detail()),
                new Field("latency_p50_ns", row -> time(row.outcome().latencyNs(), Percentiles::p50)),
                new Field("latency_p99_ns", row -> time(row.outcome().latencyNs(), Percentiles::p99)),
                new Field("latency_p999_ns", row -> time(row.outcome().latencyNs(), Percentiles::p999)),
                new Field("latency_max_ns", row -> time(row.outcome().latencyNs(), Percentiles::max)),
                new Field("gpu", row -> row.gpu() == null ? null : row.gpu().toString()));
    }

    private static void writeLine(CsvGenerator csv, List<Field> fields, Function<Field, String> cell)
            throws IOException {
        csv.writeArray(fields.stream().map(cell).toArray(String[]::new), 0, fields.size());
    }

    private static String cell(@Nullable Object value) {
        return switch (value) {
            case null -> "";
            case String text -> inert(Printable.of(text));
            case Double number ->
                BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
            default -> value.toString();
        };
    }

    /** Quoting does not stop a spreadsheet from running a cell as a formula. A leading apostrophe does. */
    private static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static @Nullable Long time(@Nullable Percentiles times, ToLongFunction<Percentiles> percentile) {
        return times == null ? null : percentile.applyAsLong(times);
    }

    private static String counters(Result row) {
        return row.outcome().counters().stream()
                .map(rise -> rise.at() + ":" + rise.name() + "=" + rise.by())
                .collect(Collectors.joining(" "));
    }
}

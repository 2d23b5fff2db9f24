package linkproof.report;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.report.Matrix.Heading;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.TransferOutcome.Latency;
import linkproof.units.ByteSize;
import org.jspecify.annotations.Nullable;

/** The matrix for a spreadsheet: a square for each stage and message size, with an empty line between them. */
record MatrixCsv(Report report) {
    private static final double NANOS_PER_MICROSECOND = 1000;

    void write(PrintWriter out) {
        String between = "";
        for (StageResults stage : report.stages()) {
            for (long size : stage.rows().stream()
                    .mapToLong(Result::messageBytes)
                    .distinct()
                    .sorted()
                    .toArray()) {
                out.print(between);
                between = "\n";
                write(stage.rows().where(row -> row.messageBytes() == size), out);
            }
        }
    }

    private void write(Rows rows, PrintWriter out) {
        Matrix matrix = Matrix.whole(rows, report.names());
        List<Heading> lines = matrix.lines();
        boolean latency = rows.stream().anyMatch(row -> row.transferOutcome() instanceof Latency);
        String corner =
                rows.getFirst().stage() + " at " + new ByteSize(rows.getFirst().messageBytes()) + " in "
                        + (latency ? "us (p50)" : report.unit()) + " from row to column" + matrix.scope();
        Csv.write(
                Stream.concat(
                        Stream.of(line(corner, lines.stream().map(Heading::toString))),
                        IntStream.range(0, lines.size())
                                .mapToObj(from -> line(
                                        lines.get(from).toString(),
                                        IntStream.range(0, lines.size()).mapToObj(to -> cell(matrix.cell(from, to)))))),
                out);
    }

    private static Stream<String> line(String first, Stream<String> rest) {
        return Stream.concat(Stream.of(first), rest);
    }

    private String cell(@Nullable Result row) {
        if (row == null) {
            return "";
        }
        return row.transferOutcome() instanceof Latency latency
                ? Words.plain(latency.latencyNs().p50() / NANOS_PER_MICROSECOND)
                : report.amountOr(row, row.status().toString());
    }
}

package linkproof.report;

import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.report.Matrix.Heading;
import linkproof.report.digest.RowRanking;
import linkproof.report.digest.Samples;
import linkproof.report.digest.Samples.Range;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.Views;
import linkproof.units.ByteSize;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/** Draws a stage's matrix in figures, or as a map of one mark a cell. */
final class MatrixText {

    private static final int WIDEST_LABEL = 24;
    private static final int RULER_STEP = 10;
    private static final double AS_GOOD_AS_TYPICAL = 0.9;

    private final Report report;
    private final StageResults stage;
    private final Page out;
    private final long largestBytes;
    private final double typical;

    MatrixText(Report report, StageResults stage, Page out) {
        this.report = report;
        this.stage = stage;
        this.out = out;
        largestBytes =
                stage.rows().stream().mapToLong(Result::messageBytes).max().orElse(0);
        Samples figures = new Samples();
        stage.rows().stream()
                .filter(row -> row.messageBytes() == largestBytes)
                .forEach(row -> figures.add(RowRanking.figure(row)));
        Range range = figures.range();
        typical = range == null ? 0 : range.median();
    }

    void printFigures(Matrix matrix) {
        List<Heading> lines = matrix.lines();
        printTitle(measure() + " from row to column" + matrix.scope() + " (* slow, . not run)");
        boolean byNic = !lines.getFirst().nic().isEmpty();
        IntFunction<String> host =
                to -> Page.shortened(lines.get(to).host(), out.screen().isTerminal() ? WIDEST_LABEL : Integer.MAX_VALUE)
                        + " ";
        new Columns(cells("", "", lines.size(), to -> byNic ? lines.get(to).nic() + " " : ""))
                .under(cells("", "", lines.size(), host))
                .rightAligned(IntStream.range(2, 2 + lines.size()).toArray())
                .keys(2)
                .paintedBy((from, column) -> column < 2 ? null : colour(matrix.cell(from, column - 2)))
                .print(
                        Views.mapped(
                                IntStream.range(0, lines.size()).boxed().toList(),
                                from -> cells(
                                        host.apply(from).strip(),
                                        lines.get(from).nic(),
                                        lines.size(),
                                        to -> figure(matrix.cell(from, to)))),
                        out);
    }

    private static String[] cells(String host, String nic, int count, IntFunction<String> cell) {
        return Stream.concat(Stream.of(host, nic), IntStream.range(0, count).mapToObj(cell))
                .toArray(String[]::new);
    }

    /** The most lines that {@link #printMarks} can draw. */
    int mostMarks() {
        return out.screen().columns() - labelRoom() - 1;
    }

    /** Columns have no room for names, so the rows are numbered. */
    void printMarks(Matrix matrix) {
        List<Heading> lines = matrix.lines();
        int digits = Integer.toString(lines.size() - 1).length();
        List<String> labels = IntStream.range(0, lines.size())
                .mapToObj(i -> left(Integer.toString(i), digits) + " "
                        + Page.shortened(Printable.of(lines.get(i).toString()), labelRoom() - digits - 1))
                .toList();
        int margin = labels.stream().mapToInt(Page::width).max().orElse(0) + 1;
        int pitch = margin + 2 * lines.size() <= out.screen().columns() ? 2 : 1;
        printTitle("from row to column" + matrix.scope()
                + " (= ok, 0-8 ok at so many tenths of the median, * slow, X failed, - not tried, . not run)");
        out.println(" ".repeat(margin) + ruler(lines.size(), pitch));
        for (int from = 0; from < lines.size(); from++) {
            StringBuilder row = new StringBuilder(left(labels.get(from), margin));
            for (int to = 0; to < lines.size(); to++) {
                Result cell = matrix.cell(from, to);
                Colour colour = colour(cell);
                row.append(colour == null ? mark(cell) : out.painted(mark(cell), colour))
                        .repeat(' ', pitch - 1);
            }
            out.println(row.toString().stripTrailing());
        }
        out.println("A file gets every NIC's figures: `--report FILE.matrix` or `--report FILE.matrix.csv`.");
    }

    private String measure() {
        boolean latency = stage.rows().stream().anyMatch(row -> row.transferOutcome() instanceof Latency);
        boolean sweep = stage.rows().stream().anyMatch(row -> row.messageBytes() != largestBytes);
        return (latency ? "p50 latency" : report.unit().toString())
                + (sweep ? " at " + new ByteSize(largestBytes) : "");
    }

    private void printTitle(String about) {
        out.println(Printable.of("Stage " + stage.name() + ": " + about));
    }

    /** Every cell ends in a mark or a space, so that the digits of a column line up. */
    private String figure(@Nullable Result row) {
        if (row == null) {
            return ". ";
        }
        String figure = row.transferOutcome() instanceof Latency latency
                ? Durations.format(Duration.ofNanos(latency.latencyNs().p50()))
                : report.amountOr(row, row.status().toString());
        String size = row.messageBytes() == largestBytes ? "" : "@" + new ByteSize(row.messageBytes());
        return figure + size + (row.status() == Status.SLOW ? "*" : " ");
    }

    private String mark(@Nullable Result row) {
        if (row == null) {
            return ".";
        }
        return switch (row.status()) {
            case OK -> lags(row) ? Integer.toString((int) (RowRanking.share(row, typical) * 10)) : "=";
            case SLOW -> "*";
            case LOST, SKIPPED -> "-";
            case UNREACHABLE, CORRUPT, WRONG_PATH -> "X";
        };
    }

    private boolean lags(Result row) {
        return row.messageBytes() == largestBytes && RowRanking.share(row, typical) < AS_GOOD_AS_TYPICAL;
    }

    private @Nullable Colour colour(@Nullable Result row) {
        if (row == null) {
            return null;
        }
        return row.status() == Status.OK && lags(row) ? Colour.DOUBTFUL : Colour.of(row.status());
    }

    private int labelRoom() {
        return Math.min(WIDEST_LABEL, out.screen().columns() / 2);
    }

    private static String ruler(int count, int pitch) {
        StringBuilder ruler = new StringBuilder();
        for (int i = 0; i < count; i += RULER_STEP / pitch) {
            String number = Integer.toString(i);
            if (i * pitch + number.length() <= count * pitch) {
                ruler.append(left(number, RULER_STEP));
            }
        }
        return ruler.toString().stripTrailing();
    }

    private static String left(String text, int width) {
        return text + " ".repeat(Math.max(0, width - Page.width(text)));
    }
}

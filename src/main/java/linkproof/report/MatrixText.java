package linkproof.report;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import linkproof.report.Matrix.Heading;
import linkproof.report.digest.RowRanking;
import linkproof.report.digest.Samples;
import linkproof.report.digest.Samples.Range;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Latency;
import linkproof.units.ByteSize;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/** Draws a stage's matrix for a screen, in figures or in one mark a cell. Colour only repeats what the text says. */
final class MatrixText {
    private static final String GAP = "  ";
    private static final int WIDEST_LABEL = 24;
    private static final int RULER_STEP = 10;
    private static final double AS_GOOD_AS_TYPICAL = 0.9;

    private final Report report;
    private final StageResults stage;
    private final Screen screen;
    private final long largestBytes;
    private final double typical;

    MatrixText(Report report, StageResults stage) {
        this.report = report;
        this.stage = stage;
        screen = report.view().screen();
        largestBytes =
                stage.rows().stream().mapToLong(Result::messageBytes).max().orElse(0);
        Samples figures = new Samples();
        stage.rows().stream()
                .filter(row -> row.messageBytes() == largestBytes)
                .forEach(row -> figures.add(RowRanking.figure(row)));
        Range range = figures.range();
        typical = range == null ? 0 : range.median();
    }

    /** Empty if it does not fit. */
    Optional<List<String>> figures(Matrix matrix) {
        List<Heading> lines = matrix.lines();
        int hostWidth = widest(lines.size(), i -> lines.get(i).host());
        int nicWidth = widest(lines.size(), i -> lines.get(i).nic());
        int[] widths = IntStream.range(0, lines.size())
                .map(to -> columnWidth(matrix, to))
                .toArray();
        int margin = hostWidth + (nicWidth == 0 ? 0 : GAP.length() + nicWidth);
        if (margin + IntStream.of(widths).map(width -> GAP.length() + width).sum() > screen.columns()) {
            return Optional.empty();
        }
        List<String> text = title(measure() + " from row to column" + matrix.scope() + " (* slow, . not run)");
        text.add(heading(margin, widths, to -> lines.get(to).host()));
        if (nicWidth > 0) {
            text.add(heading(margin, widths, to -> lines.get(to).nic()));
        }
        for (int from = 0; from < lines.size(); from++) {
            Heading line = lines.get(from);
            StringBuilder row = new StringBuilder(
                    left(left(line.host(), hostWidth) + (nicWidth == 0 ? "" : GAP + line.nic()), margin));
            for (int to = 0; to < lines.size(); to++) {
                Result cell = matrix.cell(from, to);
                String figure = figure(cell);
                row.append(GAP).repeat(' ', widths[to] - width(figure)).append(painted(figure, cell));
            }
            text.add(row.toString().stripTrailing());
        }
        return Optional.of(text);
    }

    /** The most lines that {@link #marks} can draw. */
    int mostMarks() {
        return Math.max(1, screen.columns() - labelRoom() - 1);
    }

    /** Empty if it does not fit. Columns have no room for names, so the rows are numbered. */
    Optional<List<String>> marks(Matrix matrix) {
        List<Heading> lines = matrix.lines();
        if (lines.size() > mostMarks()) {
            return Optional.empty();
        }
        int digits = Integer.toString(lines.size() - 1).length();
        IntFunction<String> label =
                i -> left(Integer.toString(i), digits) + " " + shortened(lines.get(i), labelRoom() - digits - 1);
        int margin = widest(lines.size(), label) + 1;
        int pitch = margin + 2 * lines.size() <= screen.columns() ? 2 : 1;
        List<String> text = title("from row to column" + matrix.scope()
                + " (= ok, 0-8 ok at so many tenths of the median, * slow, X failed, - not tried, . not run)");
        text.add(" ".repeat(margin) + ruler(lines.size(), pitch));
        for (int from = 0; from < lines.size(); from++) {
            StringBuilder row = new StringBuilder(left(label.apply(from), margin));
            for (int to = 0; to < lines.size(); to++) {
                Result cell = matrix.cell(from, to);
                row.append(painted(mark(cell), cell)).repeat(' ', pitch - 1);
            }
            text.add(row.toString().stripTrailing());
        }
        return Optional.of(text);
    }

    private String measure() {
        boolean latency = stage.rows().stream().anyMatch(row -> row.transferOutcome() instanceof Latency);
        boolean sweep = stage.rows().stream().anyMatch(row -> row.messageBytes() != largestBytes);
        return (latency ? "p50 latency" : report.unit().toString())
                + (sweep ? " at " + new ByteSize(largestBytes) : "");
    }

    private List<String> title(String about) {
        List<String> lines = new ArrayList<>();
        for (String word : Printable.of("Stage " + stage.name() + ": " + about).split(" ", -1)) {
            boolean fits = !lines.isEmpty() && width(lines.getLast()) + 1 + width(word) <= screen.columns();
            lines.add(fits ? lines.removeLast() + " " + word : word);
        }
        return lines;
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

    /** Cyan, yellow and reversed red stay apart for the colour-blind, and on light and dark backgrounds. */
    private String painted(String text, @Nullable Result row) {
        if (!screen.coloured() || row == null) {
            return text;
        }
        String style = switch (row.status()) {
            case OK -> lags(row) ? "33" : "36";
            case SLOW -> "30;43";
            case LOST, SKIPPED -> "35";
            case UNREACHABLE, CORRUPT, WRONG_PATH -> "1;37;41";
        };
        return "\033[" + style + "m" + text + "\033[0m";
    }

    private int columnWidth(Matrix matrix, int to) {
        Heading line = matrix.lines().get(to);
        int heading = Math.max(width(line.host()), width(line.nic())) + 1;
        return Math.max(heading, widest(matrix.lines().size(), from -> figure(matrix.cell(from, to))));
    }

    private int labelRoom() {
        return Math.min(WIDEST_LABEL, screen.columns() / 2);
    }

    private static String heading(int margin, int[] widths, IntFunction<String> name) {
        StringBuilder heading = new StringBuilder(" ".repeat(margin));
        for (int to = 0; to < widths.length; to++) {
            String shown = Printable.of(name.apply(to)) + " ";
            heading.append(GAP).repeat(' ', widths[to] - width(shown)).append(shown);
        }
        return heading.toString().stripTrailing();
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

    /** Keeps the end, where the names of a cluster differ. */
    private static String shortened(Heading line, int room) {
        String name = Printable.of((line.host() + " " + line.nic()).strip());
        int excess = width(name) - Math.max(1, room);
        return excess <= 0 ? name : "~" + name.substring(name.offsetByCodePoints(0, excess + 1));
    }

    private static String left(String text, int width) {
        return Printable.of(text) + " ".repeat(Math.max(0, width - width(text)));
    }

    private static int widest(int count, IntFunction<String> text) {
        return IntStream.range(0, count).map(i -> width(text.apply(i))).max().orElse(0);
    }

    private static int width(String text) {
        String shown = Printable.of(text);
        return shown.codePointCount(0, shown.length());
    }
}

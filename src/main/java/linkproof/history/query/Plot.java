package linkproof.history.query;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.finding.Age;
import linkproof.history.baseline.Quantity;
import linkproof.record.Trend.Point;
import org.jspecify.annotations.Nullable;

/** A trend in characters. Where runs share a column, it shows the worst of them, so that no bad night is lost. */
public final class Plot {
    private static final int HEIGHT = 8;
    private static final int WIDTH = 60;
    private static final int STRIP_WIDTH = 24;
    private static final int WIDEST_COLUMN = 4;
    private static final String BARS = "▁▂▃▄▅▆▇█";

    /** The axis spans at least this share of its top, so that a steady figure's noise looks flat. */
    private static final double LEAST_SPAN = 0.2;

    private final Quantity measure;
    private final List<Point> points;
    private final @Nullable Long baseline;
    private final double top;
    private final double bottom;

    public Plot(Quantity measure, List<Point> points, @Nullable Long baseline) {
        this.measure = measure;
        this.points = points;
        this.baseline = baseline;
        DoubleSummaryStatistics range = Stream.concat(
                        points.stream().map(Point::value),
                        Stream.ofNullable(baseline).map(Long::doubleValue))
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        top = range.getMax();
        bottom = Math.min(range.getMin(), top * (1 - LEAST_SPAN));
    }

    /** One line of bars. */
    public String strip() {
        return Arrays.stream(levels(STRIP_WIDTH))
                .mapToObj(level -> BARS.substring(level, level + 1))
                .collect(joining());
    }

    /** A star for each run and dashes for the baseline, with both axes. */
    public List<String> lines() {
        int[] levels = levels(WIDTH);
        int columnWidth = Math.min(WIDEST_COLUMN, WIDTH / levels.length);
        List<String> labels = IntStream.range(0, HEIGHT)
                .mapToObj(level -> measure.format(bottom + (top - bottom) * level / (HEIGHT - 1)))
                .toList();
        int margin = labels.stream().mapToInt(String::length).max().orElseThrow();
        List<String> lines = new ArrayList<>();
        for (int level = HEIGHT - 1; level >= 0; level--) {
            String blank = baseline != null && level(baseline.doubleValue()) == level ? "-" : " ";
            StringBuilder line =
                    new StringBuilder(" ".repeat(margin - labels.get(level).length()) + labels.get(level) + " |");
            for (int column : levels) {
                line.append(blank.repeat(columnWidth - 1)).append(column == level ? "*" : blank);
            }
            lines.add(line.toString().stripTrailing());
        }
        int width = columnWidth * levels.length;
        String first = Age.day(points.getFirst().at()).toString();
        String last = Age.day(points.getLast().at()).toString();
        lines.add(" ".repeat(margin) + " +" + "-".repeat(width));
        lines.add(" ".repeat(margin + 2)
                + first
                + (first.equals(last) ? "" : " ".repeat(Math.max(2, width - first.length() - last.length())) + last));
        return lines;
    }

    private int[] levels(int mostColumns) {
        int columns = Math.min(mostColumns, points.size());
        return IntStream.range(0, columns)
                .mapToObj(column ->
                        points.subList(column * points.size() / columns, (column + 1) * points.size() / columns))
                .map(shared ->
                        Collections.min(shared, Comparator.comparingDouble(point -> measure.share(point.value(), top))))
                .mapToInt(worst -> level(worst.value()))
                .toArray();
    }

    private int level(double value) {
        return (int) Math.round((value - bottom) / (top - bottom) * (HEIGHT - 1));
    }
}

package linkproof.history.query;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.fabric.Operation;
import linkproof.history.baseline.Baseline;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.Series;
import linkproof.history.baseline.Track;
import linkproof.history.store.BaselineTable;
import linkproof.history.store.Catalog;
import linkproof.history.store.Database;
import linkproof.history.store.RunTable;
import linkproof.record.Trend.Point;
import linkproof.report.Columns;
import linkproof.report.Page;
import linkproof.report.Printable;
import linkproof.units.ByteSize;
import org.jspecify.annotations.Nullable;

/** How figures have moved: plots for the fabric or one NIC, and a line for each NIC where there are several. */
public record Trends(List<TrendLine> trends) implements Answer {
    private static final int MOST_NICS = 64;

    /**
     * Whatever is null stands for any, except that a stage is shown at its largest size.
     *
     * @param last how many of the latest runs to show
     */
    public record Query(
            @Nullable String host,
            @Nullable String nic,
            @Nullable String stage,
            @Nullable Operation op,
            @Nullable ByteSize size,
            int last) {
        private boolean selects(Series series) {
            return (stage == null || stage.equals(series.stage()))
                    && (op == null || op == series.op())
                    && (size == null || size.bytes() == series.messageBytes());
        }
    }

    /** The figures of one track, or the medians of a series where it names no NIC. */
    record TrendLine(
            Series series,
            @Nullable NicName nic,
            @Nullable Direction direction,
            @Nullable Long baseline,
            List<Point> points) {}

    public static Trends of(Database database, Query query) {
        Catalog catalog = new Catalog(database);
        RunTable runs = new RunTable(database, catalog);
        BaselineTable baselines = new BaselineTable(database, catalog);
        List<NicName> nics =
                query.host() == null && query.nic() == null ? List.of() : catalog.nics(query.host(), query.nic());
        if (nics.size() > MOST_NICS) {
            throw new Refusal(
                    nics.size() + " NICs match, and a trend shows up to " + MOST_NICS + ". Name a host with --host.");
        }
        List<TrendLine> lines = new ArrayList<>();
        for (Series series : Series.largestOfEach(
                catalog.series().stream().filter(query::selects).toList())) {
            if (nics.isEmpty()) {
                lines.add(new TrendLine(
                        series, null, null, medianBaseline(baselines, series), runs.points(series, query.last())));
            }
            for (NicName nic : nics) {
                for (Direction direction : Track.DIRECTIONS) {
                    Track track = new Track(series, nic, direction);
                    Long baseline = baselines.read(track).orElse(Baseline.NONE).value(series.measure());
                    lines.add(new TrendLine(series, nic, direction, baseline, runs.points(track, query.last())));
                }
            }
        }
        lines.removeIf(line -> line.points().isEmpty());
        if (lines.isEmpty()) {
            throw new Refusal("The history " + database.file() + " has no such figures. "
                    + (catalog.series().isEmpty()
                            ? "It has no run yet."
                            : "It has "
                                    + Words.firstFew(catalog.series().stream()
                                            .map(Series::title)
                                            .distinct()
                                            .toList()) + "."));
        }
        return new Trends(lines);
    }

    private static @Nullable Long medianBaseline(BaselineTable baselines, Series series) {
        List<Long> values = baselines.read(List.of(series)).values().stream()
                .flatMap(baseline -> Stream.ofNullable(baseline.value(series.measure())))
                .toList();
        return values.isEmpty() ? null : Median.of(values);
    }

    @Override
    public void print(Page out) {
        boolean several = trends.stream().map(TrendLine::nic).distinct().count() > 1;
        trends.stream()
                .collect(groupingBy(TrendLine::series, LinkedHashMap::new, Collectors.toList()))
                .forEach((series, lines) -> {
                    out.println(Printable.of(series.title() + ": " + series.pattern() + " over " + series.transport()
                            + (series.settings().isEmpty() ? "" : ", " + series.settings())));
                    if (several) {
                        printTable(lines, out);
                    } else {
                        lines.forEach(line -> printPlot(line, out));
                    }
                });
    }

    private static void printTable(List<TrendLine> lines, Page out) {
        Columns table = new Columns("NIC", "Direction", "Runs", "Trend", "Latest", "Baseline")
                .rightAligned(2, 4, 5)
                .keys(2)
                .indented();
        lines.forEach(line -> table.row(
                String.valueOf(line.nic()),
                String.valueOf(line.direction()),
                Integer.toString(line.points().size()),
                plot(line).strip(),
                latest(line),
                baseline(line)));
        table.print(out);
        out.println();
    }

    private static void printPlot(TrendLine line, Page out) {
        out.println("  " + Printable.of(line.nic() == null ? "The median NIC" : line.nic() + ", " + line.direction())
                + ": " + latest(line) + " in the latest of "
                + Words.count(line.points().size(), "run") + "; baseline " + baseline(line));
        plot(line).lines().forEach(row -> out.println("    " + row));
        out.println();
    }

    private static Plot plot(TrendLine line) {
        return new Plot(line.series().measure(), line.points(), line.baseline());
    }

    private static String latest(TrendLine line) {
        return line.series().measure().format(line.points().getLast().value());
    }

    private static String baseline(TrendLine line) {
        return line.baseline() == null
                ? "none yet"
                : line.series().measure().format(line.baseline().doubleValue());
    }
}

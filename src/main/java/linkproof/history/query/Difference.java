package linkproof.history.query;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.finding.Finding;
import linkproof.history.baseline.HardwareLog;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.Series;
import linkproof.history.baseline.Track;
import linkproof.history.store.HardwareTable;
import linkproof.history.store.RunTable;
import linkproof.history.store.RunTable.StoredFigure;
import linkproof.history.store.StoredRun;
import linkproof.report.Columns;
import linkproof.report.Page;
import linkproof.report.Printable;
import org.jspecify.annotations.Nullable;

/**
 * What differs between two runs, over the NICs and series that both measured.
 *
 * @param stages the median NIC of each series
 * @param nics those that moved most, the worst first
 */
public record Difference(
        long from,
        long to,
        List<Move> stages,
        List<Move> nics,
        List<HardwareLog.Change> hardware,
        List<Finding> appeared,
        List<Finding> gone,
        List<String> hostsAdded,
        List<String> hostsRemoved)
        implements Answer {

    /** The figure of a series in both runs. It is the median NIC's where it names none. */
    record Move(
            Series series, @Nullable NicName nic, @Nullable Direction direction, long from, long to) {
        double share() {
            return series.measure().share((double) to, (double) from);
        }
    }

    public static Difference of(RunTable runs, StoredRun from, StoredRun to, int top) {
        List<StoredFigure> earlier = runs.figures(from);
        List<StoredFigure> later = runs.figures(to);
        List<Move> moves = moves(earlier, later);
        HardwareLog log = new HardwareTable(runs.database(), runs.catalog()).read();
        return new Difference(
                from.id(),
                to.id(),
                medians(moves),
                moves.stream()
                        .filter(move -> move.from() != move.to())
                        .sorted(Comparator.comparing(
                                        (Move move) -> move.series().measure())
                                .thenComparingDouble(move -> -Math.abs(Math.log(move.share()))))
                        .limit(top)
                        .sorted(Comparator.comparingDouble(Move::share))
                        .toList(),
                later.stream()
                        .map(figure -> figure.track().nic())
                        .distinct()
                        .flatMap(nic -> log.changes(nic, from.started(), to.started()).stream())
                        .toList(),
                findingsOnlyOf(to, from),
                findingsOnlyOf(from, to),
                hostsOnlyOf(later, earlier),
                hostsOnlyOf(earlier, later));
    }

    private static List<Move> moves(List<StoredFigure> earlier, List<StoredFigure> later) {
        Map<Track, StoredFigure> before = earlier.stream().collect(toMap(StoredFigure::track, figure -> figure));
        List<Move> moves = new ArrayList<>();
        for (StoredFigure now : later) {
            StoredFigure then = before.get(now.track());
            if (now.value() != null && then != null && then.value() != null) {
                moves.add(new Move(
                        now.track().series(), now.track().nic(), now.track().direction(), then.value(), now.value()));
            }
        }
        return moves;
    }

    private static List<Move> medians(List<Move> moves) {
        return moves.stream()
                .collect(groupingBy(Move::series, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(alike -> new Move(
                        alike.getFirst().series(),
                        null,
                        null,
                        Median.of(alike.stream().map(Move::from).toList()),
                        Median.of(alike.stream().map(Move::to).toList())))
                .toList();
    }

    private static List<Finding> findingsOnlyOf(StoredRun one, StoredRun other) {
        Set<String> ids =
                other.conclusion().findings().stream().map(Finding::id).collect(toSet());
        return one.conclusion().findings().stream()
                .filter(finding -> !ids.contains(finding.id()))
                .toList();
    }

    private static List<String> hostsOnlyOf(List<StoredFigure> one, List<StoredFigure> other) {
        Set<String> hosts =
                other.stream().map(figure -> figure.track().nic().host()).collect(toSet());
        return one.stream()
                .map(figure -> figure.track().nic().host())
                .distinct()
                .filter(host -> !hosts.contains(host))
                .sorted()
                .toList();
    }

    @Override
    public void print(Page out) {
        if (stages.isEmpty()) {
            out.println("Runs " + from + " and " + to + " have no NIC measured with the same settings.");
        } else {
            Columns table = new Columns("Stage", "NIC", "Direction", "Run " + from, "Run " + to, "Change")
                    .rightAligned(3, 4, 5)
                    .keys(3);
            Stream.concat(stages.stream(), nics.stream())
                    .forEach(move -> table.row(
                            move.series().title(),
                            Objects.toString(move.nic(), "median"),
                            Objects.toString(move.direction(), ""),
                            move.series().measure().format((double) move.from()),
                            move.series().measure().format((double) move.to()),
                            String.format(Locale.ROOT, "%+.1f%%", 100.0 * (move.to() - move.from()) / move.from())));
            table.print(out);
        }
        line(out, "Changed", HardwareLog.describe(hardware));
        line(out, "Hosts only in run " + from, Words.firstFew(hostsRemoved));
        line(out, "Hosts only in run " + to, Words.firstFew(hostsAdded));
        line(
                out,
                "Findings only in run " + from,
                Words.firstFew(gone.stream().map(Finding::id).toList()));
        line(
                out,
                "Findings only in run " + to,
                Words.firstFew(appeared.stream().map(Finding::id).toList()));
    }

    private static void line(Page out, String label, String text) {
        if (!text.isEmpty()) {
            out.println(label + ": " + Printable.of(text));
        }
    }
}

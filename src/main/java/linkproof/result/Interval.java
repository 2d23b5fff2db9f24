package linkproof.result;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import linkproof.fabric.End;

/**
 * One step of a stage that runs for a set time, or several in a row.
 *
 * @param steps how many it stands for
 * @param bytesPerSecond the sum of all that was delivered, as a mean over those steps
 * @param lowestBytesPerSecond that sum in the worst of them
 * @param failed the transfers that delivered no figure, the corrupt ones included
 * @param counters how far each error, loss and congestion counter rose, over all NICs
 */
public record Interval(
        String stage,
        Instant started,
        Instant ended,
        long steps,
        long bytesPerSecond,
        long lowestBytesPerSecond,
        long transfers,
        long failed,
        long corrupt,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Long> counters) {

    public Interval {
        counters = counters == null ? Map.of() : counters;
    }

    public static Interval of(String stage, Instant started, Instant ended, List<Result> rows) {
        List<Long> rates = rows.stream()
                .map(row -> row.outcome().bytesPerSecond())
                .filter(Objects::nonNull)
                .toList();
        long total = rates.stream().mapToLong(Long::longValue).sum();
        long corrupt =
                rows.stream().filter(row -> row.status() == Status.CORRUPT).count();
        return new Interval(
                stage,
                started,
                ended,
                1,
                total,
                total,
                rows.size(),
                rows.size() - rates.size(),
                corrupt,
                counters(rows));
    }

    /** Every flow of a NIC reports that NIC's counters, which must count once. */
    private static Map<String, Long> counters(List<Result> rows) {
        record Rise(End nic, String name, long by) {}
        Map<String, Long> sums = new TreeMap<>();
        rows.stream()
                .flatMap(row -> row.outcome().counters().stream()
                        .map(rise -> new Rise(rise.at() == Side.SRC ? row.src() : row.dst(), rise.name(), rise.by())))
                .distinct()
                .forEach(rise -> sums.merge(rise.name(), rise.by(), Long::sum));
        return sums;
    }

    public Duration length() {
        return Duration.between(started, ended);
    }

    Interval followedBy(Interval next) {
        Map<String, Long> sums = new TreeMap<>(counters);
        next.counters.forEach((name, by) -> sums.merge(name, by, Long::sum));
        double weighted = (double) bytesPerSecond * steps + (double) next.bytesPerSecond * next.steps;
        return new Interval(
                stage,
                started,
                next.ended,
                steps + next.steps,
                Math.round(weighted / (steps + next.steps)),
                Math.min(lowestBytesPerSecond, next.lowestBytesPerSecond),
                transfers + next.transfers,
                failed + next.failed,
                corrupt + next.corrupt,
                sums);
    }
}

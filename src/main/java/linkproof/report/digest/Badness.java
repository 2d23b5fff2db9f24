package linkproof.report.digest;

import java.util.Comparator;
import linkproof.result.Percentiles;
import linkproof.result.Result;
import linkproof.result.Status;
import org.jspecify.annotations.Nullable;

/** Which row to show where there is room for only one. */
public final class Badness {
    /** Best first, for the rows of one stage. Among equal statuses, a sweep is shown by its largest messages. */
    public static final Comparator<Result> ORDER = Comparator.comparingInt((Result row) -> of(row.status()))
            .thenComparingLong(Result::messageBytes)
            .thenComparingDouble(Badness::slowness);

    private Badness() {}

    /** What was never tried ranks low, or the rows of one dead node would crowd out every other fault. */
    public static int of(Status status) {
        return switch (status) {
            case OK -> 0;
            case SKIPPED -> 1;
            case LOST -> 2;
            case SLOW -> 3;
            case UNREACHABLE -> 4;
            case WRONG_PATH -> 5;
            case CORRUPT -> 6;
        };
    }

    public static Result worse(Result one, Result other) {
        return ORDER.compare(other, one) > 0 ? other : one;
    }

    /** The median latency in nanoseconds of a ping-pong, the bytes a second of any other row, or null for neither. */
    public static @Nullable Long figure(Result row) {
        Percentiles latency = row.outcome().latencyNs();
        return latency == null ? row.outcome().bytesPerSecond() : Long.valueOf(latency.p50());
    }

    /** How well a row did, where a row with the typical figure gives 1 and one with no figure gives 0. */
    public static double share(Result row, double typical) {
        Long figure = figure(row);
        if (figure == null) {
            return 0;
        }
        return row.outcome().latencyNs() == null ? figure / Math.max(1, typical) : typical / Math.max(1, figure);
    }

    private static double slowness(Result row) {
        return -share(row, 1);
    }
}

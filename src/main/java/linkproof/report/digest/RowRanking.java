package linkproof.report.digest;

import java.util.Comparator;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Failure;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import org.jspecify.annotations.Nullable;

/** Which row to show where there is room for only one. */
public final class RowRanking {
    /** Best first, for the rows of one stage. Among equal statuses, a sweep is shown by its largest messages. */
    public static final Comparator<Result> ORDER = Comparator.comparingInt((Result row) -> of(row.status()))
            .thenComparingLong(Result::messageBytes)
            .thenComparingDouble(RowRanking::slowness);

    private RowRanking() {}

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

    /** The median latency in nanoseconds of a ping-pong, the bytes a second of any other row, or null for neither. */
    public static @Nullable Long figure(Result row) {
        return switch (row.transferOutcome()) {
            case Throughput throughput -> throughput.bytesPerSecond();
            case Latency latency -> latency.latencyNs().p50();
            case Failure _ -> null;
        };
    }

    /** How well a row did, where a row with the typical figure gives 1 and one with no figure gives 0. */
    public static double share(Result row, double typical) {
        return switch (row.transferOutcome()) {
            case Throughput throughput -> throughput.bytesPerSecond() / Math.max(1, typical);
            case Latency latency -> typical / Math.max(1, latency.latencyNs().p50());
            case Failure _ -> 0;
        };
    }

    private static double slowness(Result row) {
        return -share(row, 1);
    }
}

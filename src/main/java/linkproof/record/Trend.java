package linkproof.record;

import java.time.Instant;
import java.util.List;
import linkproof.fabric.Direction;
import org.jspecify.annotations.Nullable;

/**
 * How a figure has moved over the runs of a history, this run included.
 *
 * @param measure {@code bytes_per_second} or {@code latency_ns}
 * @param host null for the whole fabric, as are {@code nic} and {@code direction} then
 * @param baseline null until there are enough good runs
 * @param points oldest first
 */
public record Trend(
        String stage,
        String measure,
        @Nullable String host,
        @Nullable String nic,
        @Nullable Direction direction,
        @Nullable Double baseline,
        List<Point> points) {

    /** The figure of one run, at the run's start. */
    public record Point(Instant at, double value) {}
}

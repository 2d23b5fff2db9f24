package linkproof.engine;

import java.time.Duration;
import linkproof.result.Percentiles;
import org.HdrHistogram.Histogram;

/** A distribution of times. Recording allocates nothing. */
final class TimeHistogram {
    private static final long LONGEST_NANOS = Duration.ofHours(1).toNanos();

    private final Histogram nanos;

    TimeHistogram(int significantDigits) {
        nanos = new Histogram(LONGEST_NANOS, significantDigits);
    }

    void record(long took, int count) {
        nanos.recordValueWithCount(Math.min(took, LONGEST_NANOS), count);
    }

    Percentiles percentiles() {
        return new Percentiles(
                nanos.getValueAtPercentile(50),
                nanos.getValueAtPercentile(99),
                nanos.getValueAtPercentile(99.9),
                nanos.getMaxValue());
    }
}

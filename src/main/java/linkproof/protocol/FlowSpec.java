package linkproof.protocol;

import java.time.Duration;
import linkproof.fabric.Operation;
import org.jspecify.annotations.Nullable;

/**
 * How the transfers of a step run.
 *
 * @param window the most messages in flight
 * @param duration how long to time, unless there are iterations
 * @param iterations how many messages to time
 */
public record FlowSpec(
        Operation op,
        long messageBytes,
        int window,
        Duration warmupTime,
        long warmupMessages,
        Duration duration,
        @Nullable Integer iterations,
        Duration stallTimeout) {

    private static final long SLOWEST_MEMORY_BYTES_PER_SECOND = 10_000_000;
    private static final long SLOWEST_LINK_BYTES_PER_SECOND = 10_000;

    /** The longest that registering, filling or checking one message's buffer can reasonably take. */
    public Duration longestBufferWork() {
        return Duration.ofSeconds(messageBytes / SLOWEST_MEMORY_BYTES_PER_SECOND);
    }

    /** The longest that a transfer can reasonably take, stalls in each of its phases included. */
    public Duration longestTransfer() {
        long counted = warmupMessages - 1 + (iterations == null ? 0 : iterations);
        return Duration.ofSeconds(Math.min(counted * messageBytes / SLOWEST_LINK_BYTES_PER_SECOND, Integer.MAX_VALUE))
                .plus(warmupTime)
                .plus(duration.multipliedBy(3))
                .plus(stallTimeout.multipliedBy(6));
    }
}

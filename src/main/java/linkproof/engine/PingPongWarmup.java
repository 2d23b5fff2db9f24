package linkproof.engine;

import linkproof.glue.Region;
import linkproof.glue.Requests;
import org.jspecify.annotations.Nullable;

/**
 * A ping-pong's warm-up, after which the timed data is put and flushed without a new mark. With relaxed ordering or
 * several paths, a mark can land before the rest of its message, and the other end would then send back warm-up data
 * among the timed. Once it holds the timed data, the order no longer matters.
 */
final class PingPongWarmup implements FlowPart {
    private final PingPong warmup;
    private final Paths paths;
    private final Region source;
    private final long dataBytes;
    private @Nullable Requests delivery;
    private boolean primed;

    PingPongWarmup(PingPong warmup, Paths paths, Region source, long messageBytes) {
        this.warmup = warmup;
        this.paths = paths;
        this.source = source;
        dataBytes = messageBytes - 1;
    }

    @Override
    public void begin(long now) {
        warmup.begin(now);
    }

    /** The first flush lets the warm-up land, so that none of it can overwrite the timed data. */
    @Override
    public PollResult advance() {
        if (delivery == null) {
            PollResult progress = warmup.advance();
            if (progress != PollResult.DONE || dataBytes == 0) {
                return progress;
            }
            delivery = paths.greet(null);
            return PollResult.SOME;
        }
        if (!delivery.isDone()) {
            return PollResult.NONE;
        }
        if (primed) {
            return PollResult.DONE;
        }
        primed = true;
        paths.next().put(source, 0, 0, dataBytes, delivery);
        paths.flush(delivery);
        return PollResult.SOME;
    }

    /** Only what went both ways, since it is credited to both. */
    @Override
    public long bytes() {
        return warmup.bytes();
    }
}

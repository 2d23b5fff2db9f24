package linkproof.engine;

import java.time.Duration;
import linkproof.glue.Region;
import linkproof.glue.Requests;
import linkproof.result.Reading;

/**
 * Round trips of one message at a time. A put raises no event at its target, so the last byte of each message is a
 * mark that changes every time, and each end watches its buffer for it. The other end is an {@link Echo}.
 */
final class PingPong implements FlowPart.Timed {
    /** How long a leg goes on: until both its time and its count are reached. */
    record Length(Duration time, long roundTrips) {}

    private final Paths paths;
    private final Region source;
    private final int sourceShift;
    private final Region replies;
    private final long size;
    private final long leastNanos;
    private final long leastRoundTrips;
    private final Requests put;
    private final TimeHistogram halves = new TimeHistogram(3);
    private byte mark;
    private long began;
    private long sentAt;
    private long elapsed;
    private long roundTrips;

    PingPong(Paths paths, Region source, int sourceShift, Region replies, long size, Length length) {
        this.paths = paths;
        this.source = source;
        this.sourceShift = sourceShift;
        this.replies = replies;
        this.size = size;
        leastNanos = length.time.toNanos();
        leastRoundTrips = length.roundTrips;
        put = paths.newRequests(1);
    }

    @Override
    public void begin(long now) {
        began = now;
        mark = replies.get(size - 1);
        ping(now);
    }

    @Override
    public PollResult advance() {
        if (replies.get(size - 1) != mark) {
            return PollResult.NONE;
        }
        long now = System.nanoTime();
        long took = now - sentAt;
        elapsed = now - began;
        boolean done = ++roundTrips >= leastRoundTrips && elapsed >= leastNanos;
        if (!done) {
            ping(now);
        }
        halves.record(took / 2, 1);
        return done ? PollResult.DONE : PollResult.SOME;
    }

    @Override
    public long bytes() {
        return roundTrips * size;
    }

    @Override
    public Reading reading() {
        return new Reading(bytes(), elapsed / 1e9, halves.percentiles(), null);
    }

    /** The reply shows that the put arrived, so its request is not awaited. */
    private void ping(long now) {
        sentAt = now;
        source.set(sourceShift + size - 1, ++mark);
        paths.next().put(source, sourceShift, 0, size, put);
        put.abandon();
    }
}

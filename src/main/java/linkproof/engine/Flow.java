package linkproof.engine;

import java.util.Optional;
import java.util.function.Supplier;
import linkproof.engine.Pipeline.Batch;
import linkproof.glue.Requests;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Outcome;
import linkproof.record.Percentiles;
import linkproof.record.Reading;
import linkproof.units.Durations;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The initiating end of one transfer: connect, warm up, then time. Its NIC's thread polls it, and it never blocks. */
final class Flow {
    private enum Phase {
        CONNECTING("while connecting"),
        WARMING_UP("during the warm-up"),
        TIMING("in mid-transfer");

        private final String when;

        Phase(String when) {
            this.when = when;
        }
    }

    private final long id;
    private final FlowSpec spec;
    private final Pipeline pipeline;
    private final Supplier<Optional<Outcome>> laneFault;
    private final Pacer pacer;
    private final Histogram completionNanos;
    private final long stallNanos;

    private Phase phase = Phase.CONNECTING;
    private long phaseBegan;
    private long lastDelivery;
    private long connectNanos;
    private long warmupNanos;
    private long position;

    /** @param laneFault once connected, why the endpoints will not do */
    Flow(long id, FlowSpec spec, Pipeline pipeline, Supplier<Optional<Outcome>> laneFault, long began) {
        this.id = id;
        this.spec = spec;
        this.pipeline = pipeline;
        this.laneFault = laneFault;
        pacer = new Pacer(spec);
        stallNanos = spec.stallTimeout().toNanos();
        completionNanos = new Histogram(Long.MAX_VALUE / 2, 2);
        phaseBegan = began;
    }

    /** Collects what has been delivered and posts what is due. Returns the outcome once there is one. */
    @Nullable
    Outcome poll() {
        Outcome outcome;
        try {
            String failure = pipeline.failure();
            outcome = failure != null ? unreachable("UCX reported \"" + failure + "\"") : advance();
        } catch (Requests.Failed e) {
            outcome = e.canceledWhenPosted() && phase == Phase.WARMING_UP
                    ? Pinning.emulated(id, spec.op())
                    : unreachable("UCX reported \"" + e.getMessage() + "\"");
        }
        if (outcome instanceof Outcome.Delivered) {
            pipeline.release();
        } else if (outcome != null) {
            pipeline.abandon();
        }
        return outcome;
    }

    /** When this flow last saw a batch delivered. */
    long lastDelivery() {
        return lastDelivery;
    }

    private @Nullable Outcome advance() {
        if (phase == Phase.CONNECTING && pipeline.isEmpty()) {
            lastDelivery = System.nanoTime();
            pipeline.postHandshake(lastDelivery);
        }
        for (Batch batch = pipeline.poll(); batch != null; batch = pipeline.poll()) {
            lastDelivery = System.nanoTime();
            Outcome outcome = switch (phase) {
                case CONNECTING -> connected();
                case WARMING_UP -> warmedUp(batch);
                case TIMING -> timed(batch);
            };
            if (outcome != null || phase == Phase.TIMING) {
                // Where operations complete at once, staying here would starve the other flows.
                return outcome;
            }
        }
        return System.nanoTime() - lastDelivery > stallNanos
                ? unreachable("nothing was delivered for " + Durations.format(spec.stallTimeout()))
                : null;
    }

    private @Nullable Outcome connected() {
        Optional<Outcome> fault = laneFault.get();
        if (fault.isEmpty()) {
            connectNanos = enter(Phase.WARMING_UP);
            pipeline.post(0, pacer.nextWarmupBatch(0), Payload.WARMUP_OFFSET, phaseBegan);
        }
        return fault.orElse(null);
    }

    private @Nullable Outcome warmedUp(Batch batch) {
        pacer.warmupDelivered(batch.bytes, lastDelivery - batch.postedAt);
        long bytes = pacer.nextWarmupBatch(lastDelivery - phaseBegan);
        if (bytes > 0) {
            pipeline.post(0, bytes, Payload.WARMUP_OFFSET, lastDelivery);
        } else {
            // The clock starts on an empty pipe. Started in mid-stream, it would credit bytes that left before it.
            pipeline.takeLargestOperation();
            warmupNanos = enter(Phase.TIMING);
            refill(phaseBegan);
        }
        return null;
    }

    private @Nullable Outcome timed(Batch batch) {
        completionNanos.recordValueWithCount(lastDelivery - batch.postedAt, batch.operations);
        pacer.delivered(batch.bytes, lastDelivery - phaseBegan);
        refill(lastDelivery);
        return pipeline.isEmpty() ? delivered() : null;
    }

    private void refill(long now) {
        while (!pipeline.isFull()) {
            long bytes = pacer.nextBatch();
            if (bytes == 0) {
                return;
            }
            pipeline.post(position, bytes, 0, now);
            position += bytes;
        }
    }

    /** Returns how long the phase before it took. */
    private long enter(Phase next) {
        long now = System.nanoTime();
        long took = now - phaseBegan;
        phase = next;
        phaseBegan = now;
        return took;
    }

    private Outcome delivered() {
        long largest = pipeline.takeLargestOperation();
        Percentiles percentiles = new Percentiles(
                completionNanos.getValueAtPercentile(50),
                completionNanos.getValueAtPercentile(99),
                completionNanos.getValueAtPercentile(99.9),
                completionNanos.getMaxValue());
        Reading reading = new Reading(
                pacer.deliveredBytes(),
                (lastDelivery - phaseBegan) / 1e9,
                percentiles,
                largest < spec.messageBytes() ? largest : null);
        return new Outcome.Delivered(id, reading, pacer.warmupBytes(), connectNanos / 1e9, warmupNanos / 1e9);
    }

    private Outcome unreachable(String what) {
        return new Outcome.Unreachable(id, what + " " + phase.when);
    }
}

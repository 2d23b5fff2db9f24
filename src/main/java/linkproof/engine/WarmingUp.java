package linkproof.engine;

import linkproof.engine.Pipeline.Batch;

/** Untimed batches, one at a time, from which the pacer learns the link's rate. It ends on an empty pipe. */
final class WarmingUp implements FlowPart {
    private final Pipeline pipeline;
    private final Pacer pacer;
    private long began;

    WarmingUp(Pipeline pipeline, Pacer pacer) {
        this.pipeline = pipeline;
        this.pacer = pacer;
    }

    @Override
    public void begin(long now) {
        began = now;
        pipeline.postWarmup(pacer.nextWarmupBatch(0), now);
    }

    @Override
    public PollResult advance() {
        Batch batch = pipeline.poll();
        if (batch == null) {
            return PollResult.NONE;
        }
        long now = System.nanoTime();
        pacer.warmupDelivered(batch.bytes, now - batch.postedAt);
        long bytes = pacer.nextWarmupBatch(now - began);
        if (bytes == 0) {
            return PollResult.DONE;
        }
        pipeline.postWarmup(bytes, now);
        return PollResult.SOME;
    }

    @Override
    public long bytes() {
        return pacer.warmupBytes();
    }
}

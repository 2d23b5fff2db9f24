package linkproof.engine;

import linkproof.engine.Pipeline.Batch;

/** Untimed batches, one at a time, from which the pacer learns the link's rate. It ends on an empty pipe. */
final class WarmingUp implements Leg {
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
    public Progress advance() {
        Batch batch = pipeline.poll();
        if (batch == null) {
            return Progress.NONE;
        }
        long now = System.nanoTime();
        pacer.warmupDelivered(batch.bytes, now - batch.postedAt);
        long bytes = pacer.nextWarmupBatch(now - began);
        if (bytes == 0) {
            return Progress.DONE;
        }
        pipeline.postWarmup(bytes, now);
        return Progress.SOME;
    }

    @Override
    public long bytes() {
        return pacer.warmupBytes();
    }
}

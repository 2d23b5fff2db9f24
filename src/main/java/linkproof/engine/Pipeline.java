package linkproof.engine;

import java.util.Arrays;
import linkproof.fabric.Operation;
import linkproof.glue.Region;
import linkproof.glue.Requests;
import linkproof.protocol.FlowSpec;
import org.jspecify.annotations.Nullable;

/**
 * The posting loop: a flow's batches in flight, oldest first. They carry an endless series of messages, each of which
 * overwrites the one before it. Posting and polling allocate nothing.
 */
final class Pipeline {
    /** Operations that were posted together, and count as delivered together. */
    static final class Batch {
        private final Requests requests;
        long bytes;
        int operations;
        long postedAt;

        /** Its own bytes, and those that were in flight ahead of it when it was posted. */
        long queuedBytes;

        private Batch(Requests requests) {
            this.requests = requests;
        }
    }

    private final boolean writes;
    private final long size;
    private final Region local;
    private final Paths paths;
    private final Batch[] ring;
    private int oldest;
    private int inFlight;
    private long bytesInFlight;
    private long position;
    private long largestTimedOperation;

    Pipeline(FlowSpec spec, Region local, Paths paths) {
        writes = spec.op() == Operation.WRITE;
        size = spec.messageBytes();
        this.local = local;
        this.paths = paths;
        ring = new Batch[Pacer.mostBatchesInFlight(spec)];
        // A batch that starts inside a message has one more operation.
        Arrays.setAll(ring, _ -> new Batch(paths.newRequests(spec.flushEvery() + 1)));
    }

    boolean isEmpty() {
        return inFlight == 0;
    }

    long bytesInFlight() {
        return bytesInFlight;
    }

    boolean hasRoom(Pacer pacer) {
        return pacer.hasRoom(inFlight, bytesInFlight);
    }

    void postWarmup(long bytes, long now) {
        post(0, bytes, Payload.WARMUP_OFFSET, now);
    }

    /** Posts the next bytes of the timed data. */
    void postTimed(long bytes, long now) {
        largestTimedOperation = Math.max(largestTimedOperation, post(position % size, bytes, 0, now));
        position += bytes;
    }

    /** Where no timed message went whole, the largest piece of one. */
    @Nullable
    Long pieceBytes() {
        return largestTimedOperation < size ? largestTimedOperation : null;
    }

    /** Takes the oldest batch if it has been delivered. It stays valid until the next post. */
    @Nullable
    Batch poll() {
        if (inFlight == 0 || !ring[oldest].requests.isDone()) {
            return null;
        }
        Batch batch = ring[oldest];
        oldest = (oldest + 1) % ring.length;
        inFlight--;
        bytesInFlight -= batch.bytes;
        return batch;
    }

    /** Returns the length of the largest operation. */
    private long post(long firstOffset, long bytes, int sourceShift, long now) {
        Batch batch = ring[(oldest + inFlight++) % ring.length];
        bytesInFlight += bytes;
        batch.bytes = bytes;
        batch.queuedBytes = bytesInFlight;
        batch.postedAt = now;
        batch.operations = 0;
        long largest = 0;
        for (long left = bytes, offset = firstOffset; left > 0; offset = 0) {
            long length = Math.min(left, size - offset);
            if (writes) {
                paths.next().put(local, sourceShift + offset, offset, length, batch.requests);
            } else {
                paths.next().get(sourceShift + offset, local, offset, length, batch.requests);
            }
            largest = Math.max(largest, length);
            batch.operations++;
            left -= length;
        }
        // A put completes when its source may be reused, so only a flush shows delivery. A get completes on arrival.
        if (writes) {
            paths.flush(batch.requests);
        }
        return largest;
    }
}

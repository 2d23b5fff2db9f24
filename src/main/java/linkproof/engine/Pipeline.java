package linkproof.engine;

import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import linkproof.fabric.Operation;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.RemoteRegion;
import linkproof.glue.Requests;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Offer;
import org.jspecify.annotations.Nullable;

/** The posting loop: a flow's batches in flight, oldest first. Posting and polling allocate nothing. */
final class Pipeline {
    /** Operations that were posted together, and count as delivered together. */
    static final class Batch {
        private final Requests requests;
        long bytes;
        int operations;
        long postedAt;

        private Batch(int capacity) {
            requests = new Requests(capacity);
        }
    }

    private final boolean writes;
    private final long size;
    private final Region local;
    private final Endpoint[] endpoints;
    private final RemoteRegion[] remotes;
    private final Batch[] ring;
    private int oldest;
    private int inFlight;
    private int nextPath;
    private long largestOperation;

    Pipeline(FlowSpec spec, Region local, List<Endpoint> paths, Offer offer) {
        writes = spec.op() == Operation.WRITE;
        size = spec.messageBytes();
        this.local = local;
        endpoints = paths.toArray(Endpoint[]::new);
        byte[] key = Base64.getDecoder().decode(offer.key());
        remotes = paths.stream().map(path -> path.reach(offer.address(), key)).toArray(RemoteRegion[]::new);
        ring = new Batch[Pacer.batchesInFlight(spec)];
        // A batch that starts inside a message has one more operation, and each path adds its flush.
        Arrays.setAll(ring, _ -> new Batch(Pacer.messagesPerBatch(spec) + 1 + endpoints.length));
    }

    boolean isEmpty() {
        return inFlight == 0;
    }

    boolean isFull() {
        return inFlight == ring.length;
    }

    /** Posts only a flush, which completes once the connection is made. */
    void postHandshake(long now) {
        flush(claim(0, now));
    }

    /**
     * Posts the next bytes of an endless series of messages, each of which overwrites the one before it.
     *
     * @param position how many bytes of the series came before
     * @param sourceShift where in the source buffer a message starts
     */
    void post(long position, long bytes, int sourceShift, long now) {
        Batch batch = claim(bytes, now);
        long offset = position % size;
        for (long left = bytes; left > 0; offset = 0) {
            long length = Math.min(left, size - offset);
            RemoteRegion remote = remotes[nextPath];
            if (writes) {
                remote.put(local, sourceShift + offset, offset, length, batch.requests);
            } else {
                remote.get(sourceShift + offset, local, offset, length, batch.requests);
            }
            nextPath = nextPath + 1 == remotes.length ? 0 : nextPath + 1;
            largestOperation = Math.max(largestOperation, length);
            batch.operations++;
            left -= length;
        }
        // A put completes when its source may be reused, so only a flush shows delivery. A get completes on arrival.
        if (writes) {
            flush(batch);
        }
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
        return batch;
    }

    @Nullable
    String failure() {
        for (Endpoint endpoint : endpoints) {
            if (endpoint.failure() != null) {
                return endpoint.failure();
            }
        }
        return null;
    }

    /** The largest single operation since this was last asked. */
    long takeLargestOperation() {
        long largest = largestOperation;
        largestOperation = 0;
        return largest;
    }

    /** Frees the remote keys after a flow that ended with nothing in flight. */
    void release() {
        for (RemoteRegion remote : remotes) {
            remote.close();
        }
    }

    /** Lets go of a failed flow. Its operations and keys last until the worker is closed. */
    void abandon() {
        for (Batch batch : ring) {
            batch.requests.abandon();
        }
    }

    private Batch claim(long bytes, long now) {
        Batch batch = ring[(oldest + inFlight++) % ring.length];
        batch.bytes = bytes;
        batch.operations = 0;
        batch.postedAt = now;
        return batch;
    }

    private void flush(Batch batch) {
        for (Endpoint endpoint : endpoints) {
            batch.requests.flush(endpoint);
        }
    }
}

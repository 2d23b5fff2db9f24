package linkproof.engine;

import linkproof.glue.Region;
import linkproof.glue.Requests;

/** The far end of a {@link PingPong}: it puts each message back as it came, until the step is finished. */
final class Echo {
    private final Paths paths;
    private final Region buffer;
    private final long size;
    private final Requests put;
    private byte answered;
    private boolean broken;

    Echo(Paths paths, Region buffer, long size) {
        this.paths = paths;
        this.buffer = buffer;
        this.size = size;
        put = paths.newRequests(1);
    }

    /** Returns whether it answered. After a failure it falls silent, and the other end reports the stall. */
    boolean poll() {
        byte mark = buffer.get(size - 1);
        if (mark == answered || broken || paths.failure() != null) {
            return false;
        }
        answered = mark;
        try {
            paths.next().put(buffer, 0, 0, size, put);
            put.abandon();
        } catch (Requests.Failed e) {
            broken = true;
        }
        return true;
    }

    void release() {
        paths.release();
    }
}

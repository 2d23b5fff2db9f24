package linkproof.glue;

import java.lang.foreign.Arena;

/**
 * Operations that were posted together and are awaited together, with no allocation. After a failure, those still in
 * flight end with their worker.
 */
public final class Requests {
    private static final long NO_PARAMETERS =
            Arena.global().allocate(256, Long.BYTES).address();

    /** An operation that UCX turned down or could not complete. */
    public static final class Failed extends RuntimeException {
        private final boolean canceledWhenPosted;

        private Failed(int status, boolean whenPosted) {
            super(Ucp.describe(status));
            canceledWhenPosted = whenPosted && status == Ucp.ERR_CANCELED;
        }

        /** This is how UCX answers when it could only emulate an operation, and emulation is turned off. */
        public boolean canceledWhenPosted() {
            return canceledWhenPosted;
        }
    }

    private final long[] pending;
    private int first;
    private int end;

    public Requests(int capacity) {
        pending = new long[capacity];
    }

    /** Adds a flush, which completes once the peer holds all that was put on the endpoint before it. */
    public void flush(Endpoint endpoint) {
        add(Ucp.flush(endpoint.handle(), NO_PARAMETERS));
    }

    /** Whether every operation has succeeded, which leaves this empty and ready for more. */
    public boolean isDone() {
        while (first < end) {
            int status = Ucp.status(pending[first]);
            if (status == Ucp.IN_PROGRESS) {
                return false;
            }
            Ucp.free(pending[first++]);
            if (status != Ucp.OK) {
                throw new Failed(status, false);
            }
        }
        clear();
        return true;
    }

    /** Stops waiting. UCX frees each request when it ends. */
    public void abandon() {
        while (first < end) {
            Ucp.free(pending[first++]);
        }
        clear();
    }

    private void clear() {
        first = 0;
        end = 0;
    }

    void add(long statusPointer) {
        if (Ucp.isError(statusPointer)) {
            throw new Failed((int) statusPointer, true);
        }
        if (statusPointer != Ucp.OK) {
            pending[end++] = statusPointer;
        }
    }
}

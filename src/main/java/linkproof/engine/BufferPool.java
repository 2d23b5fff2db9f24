package linkproof.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import linkproof.glue.Context;
import linkproof.glue.Region;

/** A NIC's buffers, which stay registered from step to step. */
final class BufferPool {
    private final Context context;
    private final Deque<Region> spare = new ArrayDeque<>();
    private final List<Region> lent = new ArrayList<>();

    BufferPool(Context context) {
        this.context = context;
    }

    Region take(long bytes) {
        Region buffer = spare.poll();
        while (buffer != null && buffer.size() < bytes) {
            buffer.close();
            buffer = spare.poll();
        }
        if (buffer == null) {
            buffer = context.allocate(bytes);
            // Touching each page here keeps page faults out of the timed part, and the pages on this thread's NUMA
            // node.
            buffer.clear();
        }
        lent.add(buffer);
        return buffer;
    }

    /** Call only when nothing can land in a lent buffer any longer. */
    void takeBackAll() {
        spare.addAll(lent);
        lent.clear();
    }
}

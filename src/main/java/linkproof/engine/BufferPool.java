package linkproof.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.LongFunction;
import linkproof.glue.Region;

/** A NIC's buffers of one kind of memory, which stay registered from step to step. */
final class BufferPool {
    private final LongFunction<Region> allocator;
    private final Deque<Region> spare = new ArrayDeque<>();
    private final List<Region> lent = new ArrayList<>();

    BufferPool(LongFunction<Region> allocator) {
        this.allocator = allocator;
    }

    Region take(long bytes) {
        Region buffer = spare.poll();
        while (buffer != null && buffer.size() < bytes) {
            buffer.close();
            buffer = spare.poll();
        }
        lent.add(buffer == null ? allocator.apply(bytes) : buffer);
        return lent.getLast();
    }

    /** Call only when nothing can land in a lent buffer any longer. */
    void takeBackAll() {
        spare.addAll(lent);
        lent.clear();
    }

    void close() {
        takeBackAll();
        spare.forEach(Region::close);
        spare.clear();
    }
}

package linkproof.cli;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Any process may have to coordinate, so each starts with a large young generation, which the JVM cannot shrink. One that
 * turns out to be an agent collects early instead, and never touches most of it.
 * A collector that sizes the heap by itself needs no such help, but records a large run a third slower.
 */
final class SmallHeap {
    private static final long MOST_GARBAGE_BYTES = 12 << 20;
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private SmallHeap() {}

    static void keep() {
        Thread.ofPlatform().daemon().name("small-heap").start(SmallHeap::watch);
    }

    private static void watch() {
        long live = 0;
        while (true) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
            if (bytesInUse() - live > MOST_GARBAGE_BYTES) {
                System.gc();
                live = bytesInUse();
            }
        }
    }

    private static long bytesInUse() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}

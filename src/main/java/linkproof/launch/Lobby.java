package linkproof.launch;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The callers that have not yet proved anything. Their number and their stay are limited. A full lobby still takes a
 * newcomer, at the cost of the oldest call from the busiest address, so that idle calls cannot keep a rank out.
 * Thread-safe.
 */
final class Lobby {
    private final int capacity;
    private final Duration stay;
    private final Map<InetAddress, SequencedSet<Socket>> waiting = new LinkedHashMap<>();
    private int size;

    /** @param stay for the whole handshake, since a timeout on each read would let a caller stay by trickling bytes */
    Lobby(int capacity, Duration stay) {
        this.capacity = capacity;
        this.stay = stay;
    }

    synchronized void enter(Socket caller) {
        if (size == capacity) {
            evict(Collections.max(waiting.values(), Comparator.comparingInt(SequencedSet::size))
                    .getFirst());
        }
        waiting.computeIfAbsent(caller.getInetAddress(), _ -> new LinkedHashSet<>())
                .add(caller);
        size++;
        CompletableFuture.delayedExecutor(stay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
                .execute(() -> evict(caller));
    }

    /** Puts a caller beyond these limits. False if it has been evicted. */
    synchronized boolean leave(Socket caller) {
        SequencedSet<Socket> calls = waiting.get(caller.getInetAddress());
        if (calls == null || !calls.remove(caller)) {
            return false;
        }
        if (calls.isEmpty()) {
            waiting.remove(caller.getInetAddress());
        }
        size--;
        return true;
    }

    private void evict(Socket caller) {
        if (leave(caller)) {
            hangUp(caller);
        }
    }

    static void hangUp(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no further use either way.
        }
    }
}

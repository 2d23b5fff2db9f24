package linkproof.protocol;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/**
 * Messages in both directions over a byte stream, with heartbeats. Threads of its own do the reading and writing, so no
 * method blocks, whatever the peer does. Any thread may call any method.
 */
public final class Channel implements AutoCloseable {
    /** The reason for the end of a channel whose peer exited or closed it. */
    public static final String HUNG_UP = "closed its connection";

    private static final Duration BEAT = Duration.ofMillis(500);

    private final DataInputStream in;
    private final DataOutputStream out;
    private final Closeable connection;
    private final Thread.Builder threads;
    private final BlockingQueue<Message> outbox = new LinkedBlockingQueue<>();
    private final CompletableFuture<String> ending = new CompletableFuture<>();

    /** Silence is counted in beats of this process, so that a pause of its own is not held against the peer. */
    private final AtomicInteger silentBeats = new AtomicInteger();

    private volatile boolean heard;
    private volatile @Nullable Duration silenceLimit;

    private Channel(InputStream in, OutputStream out, Closeable connection, Thread.Builder threads) {
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = new DataOutputStream(new BufferedOutputStream(out));
        this.connection = connection;
        this.threads = threads;
    }

    public static Channel over(Socket socket) throws IOException {
        socket.setTcpNoDelay(true);
        return new Channel(socket.getInputStream(), socket.getOutputStream(), socket, Thread.ofVirtual());
    }

    /** Blocking on a pipe would pin a virtual thread's carrier, so pipes get platform threads. */
    public static Channel overPipes(InputStream in, OutputStream out, Closeable connection) {
        return new Channel(in, out, connection, Thread.ofPlatform().daemon());
    }

    /** A channel to a child. Closing it kills the child and the child's own children. */
    public static Channel to(Process child) {
        return overPipes(child.getInputStream(), child.getOutputStream(), () -> {
            child.descendants().forEach(ProcessHandle::destroyForcibly);
            // Unlike the Process, its handle leaves standard error open, for the child's last words.
            child.toHandle().destroyForcibly();
        });
    }

    /** A channel to the parent, over standard input and output. */
    public static Channel toParent() {
        return overPipes(new FileInputStream(FileDescriptor.in), new FileOutputStream(FileDescriptor.out), () -> {});
    }

    /** Starts the traffic. Both callbacks must return soon; the second is called once, with the reason. */
    public void open(Consumer<Message> onMessage, Consumer<String> onEnd) {
        var _ = ending.thenAccept(onEnd);
        threads.name("channel-in").start(() -> read(onMessage));
        threads.name("channel-out").start(this::write);
        threads.name("channel-watch").start(this::watch);
    }

    /** Ends the channel if the peer, once it has spoken, is silent for this long. */
    public void endAfterSilence(Duration limit) {
        silenceLimit = limit;
    }

    /** As {@link #endAfterSilence}, for a peer that is known to be there and so may not be silent from the start. */
    public void expectWordWithin(Duration limit) {
        heard = true;
        silenceLimit = limit;
    }

    public void send(Message message) {
        outbox.add(message);
    }

    @Override
    public void close() {
        end("was closed");
    }

    private void read(Consumer<Message> onMessage) {
        try {
            while (!ending.isDone()) {
                Optional<Message> frame = Frames.read(in);
                heard = true;
                silentBeats.set(0);
                frame.ifPresent(onMessage);
            }
        } catch (EOFException e) {
            end(HUNG_UP);
        } catch (IOException | RuntimeException e) {
            end("broke its connection (" + e.getMessage() + ")");
        }
    }

    private void write() {
        try {
            while (!ending.isDone()) {
                Frames.write(Optional.ofNullable(outbox.poll(BEAT.toNanos(), TimeUnit.NANOSECONDS)), out);
            }
        } catch (IOException | InterruptedException e) {
            // The reader ends the channel, after it has passed on whatever the peer said last.
        }
    }

    private void watch() {
        try {
            while (!ending.isDone()) {
                Thread.sleep(BEAT);
                Duration limit = silenceLimit;
                if (heard && limit != null && silentBeats.incrementAndGet() > limit.dividedBy(BEAT)) {
                    end("sent no heartbeat for " + Durations.format(limit));
                }
            }
        } catch (InterruptedException e) {
            end("was closed");
        }
    }

    private void end(String reason) {
        if (ending.complete(reason)) {
            try {
                connection.close();
            } catch (IOException e) {
                // Nothing more will be sent or read either way.
            }
        }
    }
}

package linkproof.protocol;

import java.io.Closeable;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/**
 * Messages in both directions over a byte stream, with heartbeats. No method blocks, whatever the peer does, and any
 * thread may call any method.
 */
public final class Channel implements AutoCloseable {
    /** The reason for the end of a channel whose peer exited or closed it. */
    public static final String HUNG_UP = "closed its connection";

    /** A time in which this process did not run, and so sent no heartbeat. */
    private record Pause(long endedNanos, long nanos) {}

    private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(1);
    private static final Duration BEAT = Duration.ofMillis(100);
    private static final int BEATS_BETWEEN_HEARTBEATS = 5;
    private static final Duration LAST_WORD = Duration.ofMillis(300);

    private static final Set<Channel> OPEN = ConcurrentHashMap.newKeySet();

    private static volatile Pause lastPause = new Pause(System.nanoTime(), 0);
    private static volatile long lastBeatNanos = System.nanoTime();

    private final Carrier carrier;
    private final Framing framing;
    private final CompletableFuture<String> ending = new CompletableFuture<>();

    /** Silence is counted in beats of this process, so that a pause of its own is not held against the peer. */
    private final AtomicInteger silentBeats = new AtomicInteger();

    private final AtomicInteger beatsSinceSending = new AtomicInteger();
    private volatile boolean heard;
    private volatile boolean fellSilent;
    private volatile @Nullable IncidentKind incident;
    private volatile @Nullable Duration silenceLimit;

    static {
        Thread.ofPlatform().daemon().name("heartbeats").start(Channel::keepTime);
    }

    private Channel(Carrier carrier, Framing framing) {
        this.framing = framing;
        this.carrier = carrier;
    }

    /** A rank's channel to its coordinator. */
    public static Channel over(Socket socket, Seal seal) throws IOException {
        socket.setTcpNoDelay(true);
        return new Channel(new StreamCarrier(socket.getInputStream(), socket.getOutputStream(), socket, seal), seal);
    }

    /** One of a coordinator's channels to its ranks. */
    public static Channel accepted(SocketChannel socket, Seal seal) throws IOException {
        socket.socket().setTcpNoDelay(true);
        return new Channel(new SocketCarrier(socket, seal), seal);
    }

    public static Channel overPipes(InputStream in, OutputStream out, Closeable connection) {
        return new Channel(new StreamCarrier(in, out, connection, Framing.PLAIN), Framing.PLAIN);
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
        OPEN.add(this);
        var _ = ending.thenAccept(reason -> {
            OPEN.remove(this);
            onEnd.accept(reason);
        });
        carrier.start(
                frame -> {
                    heard = true;
                    silentBeats.set(0);
                    frame.ifPresent(onMessage);
                },
                this::fail);
    }

    /** For a channel that has ended: what ended it, if that was no fault of the peer's node or of the way to it. */
    public Optional<IncidentKind> incident() {
        return Optional.ofNullable(incident);
    }

    public boolean fellSilent() {
        return fellSilent;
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
        send(Frames.of(message));
    }

    private synchronized void send(ByteBuffer frame) {
        beatsSinceSending.set(0);
        carrier.send(framing.wrap(frame));
    }

    @Override
    public void close() {
        end("was closed");
    }

    private static void keepTime() {
        try {
            while (true) {
                Thread.sleep(BEAT);
                long now = System.nanoTime();
                if (now - lastBeatNanos > SHORTEST_PAUSE.toNanos()) {
                    lastPause = new Pause(now, now - lastBeatNanos);
                }
                lastBeatNanos = now;
                OPEN.forEach(Channel::beat);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void beat() {
        if (beatsSinceSending.incrementAndGet() >= BEATS_BETWEEN_HEARTBEATS) {
            send(Frames.heartbeat());
        }
        Duration limit = silenceLimit;
        if (heard && limit != null && silentBeats.incrementAndGet() > limit.toNanos() / BEAT.toNanos()) {
            OPEN.remove(this);
            fellSilent = true;
            // Ending a child takes a while, which the other channels' heartbeats must not wait for.
            Thread.ofPlatform().daemon().start(() -> end("sent no heartbeat for " + Durations.format(limit)));
        }
    }

    private void fail(Exception failure) {
        String reason =
                failure instanceof EOFException ? HUNG_UP : "broke its connection (" + failure.getMessage() + ")";
        if (failure instanceof Seal.Broken) {
            incident = IncidentKind.CONNECTION_ALTERED;
            // A frame that it cannot open tells the peer why. It would take a bare hang-up for the death of this node.
            carrier.send(ByteBuffer.allocate(Seal.HEADER_BYTES));
            CompletableFuture.delayedExecutor(LAST_WORD.toNanos(), TimeUnit.NANOSECONDS)
                    .execute(() -> end(reason));
            return;
        }
        if (failure instanceof ProtocolException || failure instanceof RuntimeException) {
            incident = IncidentKind.INTERNAL_ERROR;
        } else if (hasJustNeglectedThePeer()) {
            incident = IncidentKind.COORDINATOR_PAUSED;
        }
        end(reason);
    }

    /** The end of a channel may be seen before or after the first beat that follows a pause. */
    private boolean hasJustNeglectedThePeer() {
        Duration limit = silenceLimit;
        long sinceBeat = System.nanoTime() - lastBeatNanos;
        Pause pause = lastPause;
        return limit != null
                && (sinceBeat > limit.toNanos()
                        || (pause.nanos > limit.toNanos() && System.nanoTime() - pause.endedNanos < limit.toNanos()));
    }

    private void end(String reason) {
        if (ending.complete(reason)) {
            try {
                carrier.close();
            } catch (IOException e) {
                // Nothing more will be sent or read either way.
            }
        }
    }
}

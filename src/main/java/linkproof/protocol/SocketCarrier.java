package linkproof.protocol;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * Carries frames over one of a coordinator's thousands of sockets. The sender writes for itself, and one thread reads
 * them all, since waking a thread for each message costs more than the message does.
 */
final class SocketCarrier implements Carrier {
    /** A pause lets replies gather, so that they cost one wake-up and not one each. */
    private static final long PAUSE_NANOS_PER_SOCKET = 500;

    private static final long LONGEST_PAUSE_NANOS = 1_000_000;

    private static final Selector SELECTOR = startReader();

    /** Only the reading thread uses it. */
    private static final ByteBuffer ARRIVED = ByteBuffer.allocateDirect(1 << 16);

    private final SocketChannel socket;
    private final SelectionKey key;
    private final Deque<ByteBuffer> unsent = new ArrayDeque<>();
    private final Framing framing;
    private final ByteBuffer header;
    private ByteBuffer filling;
    private volatile Consumer<Optional<Message>> onFrame = _ -> {};
    private volatile Consumer<Exception> onFailure = _ -> {};

    SocketCarrier(SocketChannel socket, Framing framing) throws IOException {
        this.framing = framing;
        header = ByteBuffer.allocate(framing.headerBytes());
        filling = header;
        this.socket = socket;
        socket.configureBlocking(false);
        key = socket.register(SELECTOR, 0, this);
    }

    private static Selector startReader() {
        try {
            Selector selector = Selector.open();
            Thread.ofPlatform().daemon().name("control-sockets").start(() -> serve(selector));
            return selector;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void serve(Selector selector) {
        try {
            while (true) {
                List<Runnable> news = new ArrayList<>();
                selector.select(ready -> ((SocketCarrier) ready.attachment()).serve(news));
                news.forEach(Runnable::run);
                LockSupport.parkNanos(
                        Math.min(LONGEST_PAUSE_NANOS, selector.keys().size() * PAUSE_NANOS_PER_SOCKET));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void start(Consumer<Optional<Message>> frames, Consumer<Exception> failure) {
        onFrame = frames;
        onFailure = failure;
        watchFor(SelectionKey.OP_READ);
    }

    @Override
    public synchronized void send(ByteBuffer bytes) {
        unsent.add(bytes);
        if (unsent.size() == 1 && !flush()) {
            watchFor(SelectionKey.OP_WRITE);
        }
    }

    /** The peer sees the end only once the selector has let go of the socket. */
    @Override
    public void close() throws IOException {
        socket.close();
        SELECTOR.wakeup();
    }

    private void watchFor(int event) {
        try {
            key.interestOpsOr(event);
            SELECTOR.wakeup();
        } catch (CancelledKeyException closed) {
            // Nothing more will be sent or read.
        }
    }

    /** Whoever listens is told only after all the sockets have been read, so that it too wakes once. */
    private void serve(List<Runnable> news) {
        try {
            if (key.isWritable()) {
                resumeWriting();
            }
            if (key.isReadable()) {
                read(news);
            }
        } catch (IOException | RuntimeException e) {
            key.cancel();
            news.add(() -> onFailure.accept(e));
        }
    }

    private synchronized void resumeWriting() {
        if (flush()) {
            key.interestOpsAnd(~SelectionKey.OP_WRITE);
        }
    }

    /** Writes what the socket has room for, and returns whether that was all. */
    private boolean flush() {
        try {
            while (!unsent.isEmpty()) {
                socket.write(unsent.getFirst());
                if (unsent.getFirst().hasRemaining()) {
                    return false;
                }
                unsent.removeFirst();
            }
        } catch (IOException e) {
            unsent.clear();
        }
        return true;
    }

    private void read(List<Runnable> news) throws IOException {
        if (socket.read(ARRIVED.clear()) < 0) {
            throw new EOFException();
        }
        ARRIVED.flip();
        while (ARRIVED.hasRemaining()) {
            int length = Math.min(ARRIVED.remaining(), filling.remaining());
            ARRIVED.get(filling.array(), filling.position(), length);
            filling.position(filling.position() + length);
            takeWhatIsWhole(news);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void takeWhatIsWhole(List<Runnable> news) throws IOException {
        if (filling == header && !header.hasRemaining()) {
            filling = ByteBuffer.wrap(framing.room(header.array()));
        }
        if (!filling.hasRemaining()) {
            Optional<Message> frame = framing.message(filling.array());
            news.add(() -> onFrame.accept(frame));
            filling = header.clear();
        }
    }
}

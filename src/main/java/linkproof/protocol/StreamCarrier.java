package linkproof.protocol;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;

/** Carries frames over blocking streams, with a thread for each direction. */
final class StreamCarrier implements Carrier {
    private final DataInputStream in;
    private final OutputStream out;
    private final Closeable connection;
    private final Framing framing;

    /** An empty element ends the writer. Interrupting it would close a stream that is built on an NIO channel. */
    private final BlockingQueue<Optional<ByteBuffer>> outbox = new LinkedBlockingQueue<>();

    private volatile boolean closed;

    StreamCarrier(InputStream in, OutputStream out, Closeable connection, Framing framing) {
        this.framing = framing;
        this.in = new DataInputStream(new BufferedInputStream(in));
        this.out = out;
        this.connection = connection;
    }

    @Override
    public void start(Consumer<Optional<Message>> onFrame, Consumer<Exception> onFailure) {
        Thread.ofPlatform().daemon().name("channel-in").start(() -> read(onFrame, onFailure));
        Thread.ofPlatform().daemon().name("channel-out").start(this::write);
    }

    @Override
    public void send(ByteBuffer bytes) {
        outbox.add(Optional.of(bytes));
    }

    @Override
    public void close() throws IOException {
        closed = true;
        outbox.add(Optional.empty());
        connection.close();
    }

    private void read(Consumer<Optional<Message>> onFrame, Consumer<Exception> onFailure) {
        try {
            while (!closed) {
                onFrame.accept(framing.read(in));
            }
        } catch (IOException | RuntimeException e) {
            onFailure.accept(e);
        }
    }

    private void write() {
        try {
            for (Optional<ByteBuffer> frame = outbox.take(); frame.isPresent(); frame = outbox.take()) {
                out.write(frame.get().array(), 0, frame.get().limit());
                out.flush();
            }
        } catch (IOException | InterruptedException e) {
            // See Carrier.send.
        }
    }
}

package linkproof.protocol;

import java.io.Closeable;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Consumer;

/** Moves the frames of one {@link Channel}. No method blocks, whatever the peer does, and any thread may call any. */
interface Carrier extends Closeable {
    /**
     * Starts the traffic.
     *
     * @param onFrame hears of each message, and of each heartbeat as none
     * @param onFailure hears why no more can be read; an {@link java.io.EOFException} if the peer hung up
     */
    void start(Consumer<Optional<Message>> onFrame, Consumer<Exception> onFailure);

    /** A failure to write is dropped. The reader reports it, after it has passed on whatever the peer said last. */
    void send(ByteBuffer bytes);
}

package linkproof.protocol;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** How the frames of one channel look on the wire. One thread at a time may send, and one may receive. */
interface Framing {
    /** As {@link Frames} makes them, for a pipe that no one else can reach. */
    Framing PLAIN = new Framing() {
        @Override
        public ByteBuffer wrap(ByteBuffer frame) {
            return frame;
        }

        @Override
        public int headerBytes() {
            return Integer.BYTES;
        }

        @Override
        public byte[] room(byte[] header) throws IOException {
            return new byte[Frames.checked(ByteBuffer.wrap(header).getInt())];
        }

        @Override
        public Optional<Message> message(byte[] body) throws IOException {
            return Frames.message(body);
        }
    };

    /** What to send for one of {@link Frames}. The results must be sent in the order in which they were made. */
    ByteBuffer wrap(ByteBuffer frame);

    int headerBytes();

    /** Room for the body that follows this header. */
    byte[] room(byte[] header) throws IOException;

    /** Empty for a heartbeat. */
    Optional<Message> message(byte[] body) throws IOException;

    default Optional<Message> read(DataInputStream in) throws IOException {
        byte[] header = new byte[headerBytes()];
        in.readFully(header);
        byte[] body = room(header);
        in.readFully(body);
        return message(body);
    }
}

package linkproof.protocol;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;

/** Messages on the wire: a 32-bit length and that many bytes, as {@link Codec} has them. An empty frame is a heartbeat. */
public final class Frames {
    static final int LARGEST_BYTES = 4 << 20;

    private static final Codec MESSAGES = Codec.of(Message.class);

    private Frames() {}

    public static ByteBuffer of(Message message) {
        Packer out = new Packer();
        try {
            MESSAGES.writer().write(message, out);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot send " + message, e);
        }
        return out.frame();
    }

    static ByteBuffer heartbeat() {
        return ByteBuffer.allocate(Integer.BYTES);
    }

    /** Reads one frame, which is empty for a heartbeat. */
    public static Optional<Message> read(DataInputStream in) throws IOException {
        byte[] body = room(in.readInt());
        in.readFully(body);
        return message(body);
    }

    /** Room for the body of a frame that claims this length. */
    static byte[] room(int length) throws IOException {
        if (length < 0 || length > LARGEST_BYTES) {
            throw new IOException("a frame claims " + Integer.toUnsignedString(length) + " bytes, above the limit of "
                    + LARGEST_BYTES);
        }
        return new byte[length];
    }

    static Optional<Message> message(byte[] body) throws IOException {
        if (body.length == 0) {
            return Optional.empty();
        }
        Unpacker in = new Unpacker(body);
        try {
            Message message = (Message) MESSAGES.reader().read(in);
            in.requireEnd();
            return Optional.of(message);
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            throw Unpacker.damaged();
        }
    }
}

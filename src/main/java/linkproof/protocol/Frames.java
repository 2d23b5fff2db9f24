package linkproof.protocol;

import java.io.IOException;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Optional;
import linkproof.packing.Packer;
import linkproof.packing.Unpacker;

/** Messages on the wire: a 32-bit length and that many bytes, as {@link Codec} has them. An empty frame is a heartbeat. */
public final class Frames {
    static final int LARGEST_BYTES = 4 << 20;

    private static final int USUAL_BYTES = 512;
    private static final Codec MESSAGES = Codec.of(Message.class);

    private Frames() {}

    public static ByteBuffer of(Message message) {
        Packer out = new Packer(Integer.BYTES, USUAL_BYTES);
        try {
            MESSAGES.writer().write(message, out);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("Cannot send " + message, e);
        }
        ByteBuffer frame = out.bytes();
        return frame.putInt(0, frame.limit() - Integer.BYTES);
    }

    static ByteBuffer heartbeat() {
        return ByteBuffer.allocate(Integer.BYTES);
    }

    /** The length that a frame claims for its body, if that is within the limit. */
    static int checked(int length) throws IOException {
        if (length < 0 || length > LARGEST_BYTES) {
            throw new ProtocolException("a frame claims " + Integer.toUnsignedString(length)
                    + " bytes, above the limit of " + LARGEST_BYTES);
        }
        return length;
    }

    static Optional<Message> message(byte[] body) throws IOException {
        if (body.length == 0) {
            return Optional.empty();
        }
        Unpacker in = new Unpacker(body, 0);
        try {
            Message message = (Message) MESSAGES.reader().read(in);
            Unpacker.require(in.position() == body.length);
            return Optional.of(message);
        } catch (ReflectiveOperationException | IllegalArgumentException | Unpacker.Damaged e) {
            IOException damaged = new ProtocolException("a frame is damaged, or is of another version of linkproof");
            damaged.initCause(e);
            throw damaged;
        }
    }
}

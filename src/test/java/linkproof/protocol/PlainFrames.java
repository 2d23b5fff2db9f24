package linkproof.protocol;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Optional;

/** Reads what {@link Frames} wrote, as a channel on a pipe does. */
public final class PlainFrames {
    private PlainFrames() {}

    public static Optional<Message> read(byte[] bytes) throws IOException {
        return Framing.PLAIN.read(new DataInputStream(new ByteArrayInputStream(bytes)));
    }
}

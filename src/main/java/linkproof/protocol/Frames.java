package linkproof.protocol;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Optional;
import linkproof.Json;

/** Messages on the wire: a 32-bit length and that much JSON. An empty frame is a heartbeat. */
public final class Frames {
    static final int LARGEST_BYTES = 4 << 20;

    private static final ObjectMapper MAPPER = Json.dialect()
            .registerSubtypes(Message.class.getPermittedSubclasses())
            .registerSubtypes(Outcome.class.getPermittedSubclasses())
            .build();
    private static final ObjectReader READER = MAPPER.readerFor(Message.class);
    private static final ObjectWriter WRITER = MAPPER.writerFor(Message.class);

    private Frames() {}

    /** Reads one frame, which is empty for a heartbeat. */
    public static Optional<Message> read(DataInputStream in) throws IOException {
        int length = in.readInt();
        if (length < 0 || length > LARGEST_BYTES) {
            throw new IOException("a frame claims " + Integer.toUnsignedString(length) + " bytes, above the limit of "
                    + LARGEST_BYTES);
        }
        byte[] json = new byte[length];
        in.readFully(json);
        return length == 0 ? Optional.empty() : Optional.ofNullable(READER.readValue(json));
    }

    /** Writes and flushes one frame, a heartbeat if there is no message. */
    public static void write(Optional<Message> message, DataOutputStream out) throws IOException {
        byte[] json = message.isEmpty() ? new byte[0] : WRITER.writeValueAsBytes(message.get());
        out.writeInt(json.length);
        out.write(json);
        out.flush();
    }
}

package linkproof.testing;

import java.nio.charset.StandardCharsets;
import linkproof.protocol.Seal;

/** The two ends of a control connection that had no handshake. */
public final class Seals {
    private static final byte[] UP = "u".repeat(32).getBytes(StandardCharsets.US_ASCII);
    private static final byte[] DOWN = "d".repeat(32).getBytes(StandardCharsets.US_ASCII);

    private Seals() {}

    public static Seal ofTheCoordinator() {
        return new Seal(DOWN, UP);
    }

    public static Seal ofARank() {
        return new Seal(UP, DOWN);
    }
}

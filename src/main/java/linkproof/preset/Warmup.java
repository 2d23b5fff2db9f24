package linkproof.preset;

import java.time.Duration;
import linkproof.units.Durations;

/** How long a transfer runs before its clock starts: at least this time and at least this many messages. */
public record Warmup(Duration time, long messages) {
    /** Reads a time, or a bare count of messages. */
    static Warmup parse(String text) {
        return text.strip().matches("\\d+")
                ? new Warmup(Duration.ZERO, Math.max(1, ValueParsers.whole(text, 0, 1_000_000)))
                : new Warmup(Durations.parse(text), 1);
    }
}

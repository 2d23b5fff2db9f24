package linkproof.finding;

import linkproof.Spelling;

/** A reading beside what it was held to. */
public sealed interface Speed {
    /** What a reference comes from. */
    enum HeldTo {
        PEERS,
        /** The user's {@code --min-bandwidth} or {@code --max-latency}. */
        LIMIT,
        /** What TCP must carry on a port of this rate. */
        PORT,
        BASELINE;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    record ByRate(long bytesPerSecond, long referenceBytesPerSecond, HeldTo reference) implements Speed {}

    record ByLatency(long latencyNs, long referenceNs, HeldTo reference) implements Speed {}
}

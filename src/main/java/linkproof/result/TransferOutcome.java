package linkproof.result;

import org.jspecify.annotations.Nullable;

/** What came of one try at a transfer: a bandwidth, a latency, or a failure. */
public sealed interface TransferOutcome {
    /** The bytes arrived, were right, and were not seen to cross another NIC. */
    sealed interface Delivered extends TransferOutcome {
        Proof path();

        /** What the timed part delivered. */
        long bytes();

        double seconds();
    }

    /**
     * The figures of a stream of messages, which {@link Reading} describes.
     *
     * @param tooShort whether its count of messages took so little time that the figure is mostly the start-up
     */
    record Throughput(
            Proof path,
            long bytes,
            double seconds,
            long bytesPerSecond,
            Percentiles completionNs,
            @Nullable Long pieceBytes,
            boolean tooShort)
            implements Delivered {}

    /** The figures of a ping-pong, whose times are half round trips. */
    record Latency(Proof path, long bytes, double seconds, Percentiles latencyNs) implements Delivered {}

    /** The culprit is the end at which it was seen to lie, such as the one whose port is down. */
    record Failure(@Nullable Side culprit) implements TransferOutcome {}
}

package linkproof.report.digest;

import linkproof.report.digest.Samples.Range;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Latency;
import org.jspecify.annotations.Nullable;

/** What one NIC did in one stage. The counts are of all its rows, and the figures of its largest messages. */
public final class NicStage {
    private final PerDirection sending = new PerDirection();
    private final PerDirection receiving = new PerDirection();
    private Samples medianLatencies = new Samples();
    private Samples tailLatencies = new Samples();
    private long messageBytes;

    private static final class PerDirection {
        Samples rates = new Samples();
        long rows;
        long passed;
    }

    void add(Result row, boolean sent) {
        PerDirection way = sent ? sending : receiving;
        way.rows++;
        way.passed += row.status() == Status.OK ? 1 : 0;
        if (row.messageBytes() > messageBytes) {
            startSize(row.messageBytes());
        }
        if (row.messageBytes() == messageBytes) {
            way.rates.add(row.outcome().bytesPerSecond());
            if (row.transferOutcome() instanceof Latency) {
                medianLatencies.add(Percentile.P50.of(row));
                tailLatencies.add(Percentile.P99.of(row));
            }
        }
    }

    private void startSize(long bytes) {
        messageBytes = bytes;
        sending.rates = new Samples();
        receiving.rates = new Samples();
        medianLatencies = new Samples();
        tailLatencies = new Samples();
    }

    /** Bytes a second, across its partners. Like the other ranges, null where nothing was measured. */
    public @Nullable Range sent() {
        return sending.rates.range();
    }

    public @Nullable Range received() {
        return receiving.rates.range();
    }

    /** The p50 of its ping-pongs in nanoseconds, across its partners. */
    public @Nullable Range latency() {
        return medianLatencies.range();
    }

    /** The same for p99, of those that have one. */
    public @Nullable Range tailLatency() {
        return tailLatencies.range();
    }

    public long rows() {
        return sending.rows + receiving.rows;
    }

    public long passed() {
        return sending.passed + receiving.passed;
    }
}

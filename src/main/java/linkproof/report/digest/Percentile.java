package linkproof.report.digest;

import java.util.Objects;
import linkproof.result.Percentiles;
import linkproof.result.Result;
import linkproof.result.TransferOutcome.Failure;
import linkproof.result.TransferOutcome.Latency;
import linkproof.result.TransferOutcome.Throughput;
import org.jspecify.annotations.Nullable;

/** A point of a row's times: of its messages' completions, or of its half round trips. */
public enum Percentile {
    P50("p50", 1),
    P99("p99", 100),
    P999("p99.9", 1000),
    MAX("max", 1);

    private final String label;
    private final int fewestSamples;

    Percentile(String label, int fewestSamples) {
        this.label = label;
        this.fewestSamples = fewestSamples;
    }

    /** In nanoseconds. Null where the row has so few messages that this would only repeat its slowest. */
    public @Nullable Long of(Result row) {
        return switch (row.transferOutcome()) {
            case Throughput stream ->
                of(
                        stream.completionNs(),
                        stream.bytes() / Objects.requireNonNullElse(stream.pieceBytes(), row.messageBytes()));
            case Latency pingPong -> of(pingPong.latencyNs(), pingPong.bytes() / row.messageBytes());
            case Failure _ -> null;
        };
    }

    private @Nullable Long of(Percentiles times, long samples) {
        if (Math.max(1, samples) < fewestSamples) {
            return null;
        }
        return switch (this) {
            case P50 -> times.p50();
            case P99 -> times.p99();
            case P999 -> times.p999();
            case MAX -> times.max();
        };
    }

    @Override
    public String toString() {
        return label;
    }
}

package linkproof.verdict;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import linkproof.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * What a run says about one host.
 *
 * @param why it is inconclusive or untested
 */
public record HostStatus(
        String host, Standing status, @Nullable String why) {
    /** From best to worst. */
    public enum Standing {
        GOOD,
        UNTESTED,
        INCONCLUSIVE,
        BAD;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    public HostStatus(String host, Standing status) {
        this(host, status, null);
    }

    /** A good host is good no longer. Any other keeps its status and its reason. */
    public HostStatus doubted(String because) {
        return status == Standing.GOOD ? new HostStatus(host, Standing.INCONCLUSIVE, because) : this;
    }

    /** Each host once, at its worst. */
    public static List<HostStatus> worst(Stream<HostStatus> statuses) {
        Map<String, HostStatus> worst = new LinkedHashMap<>();
        statuses.forEach(
                host -> worst.merge(host.host, host, BinaryOperator.maxBy(Comparator.comparing(HostStatus::status))));
        return List.copyOf(worst.values());
    }
}

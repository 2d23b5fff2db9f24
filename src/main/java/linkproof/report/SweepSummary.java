package linkproof.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import linkproof.compact.Positions;
import linkproof.record.Result;

/**
 * Bandwidth by message size.
 *
 * @param sizes in rising order, without those at which nothing was measured
 * @param halfPeakMessageBytes the smallest size whose median reaches half of the best size's
 */
record SweepSummary(List<AtSize> sizes, long peakBytesPerSecond, long halfPeakMessageBytes) {
    record AtSize(
            long messageBytes, long minimumBytesPerSecond, long medianBytesPerSecond, long maximumBytesPerSecond) {}

    /** Empty unless several sizes have a bandwidth. */
    static Optional<SweepSummary> of(List<Result> rows) {
        Map<Long, Positions> bySize = new TreeMap<>();
        for (int position = 0; position < rows.size(); position++) {
            bySize.computeIfAbsent(rows.get(position).messageBytes(), _ -> new Positions())
                    .add(position);
        }
        if (bySize.size() < 2) {
            return Optional.empty();
        }
        List<AtSize> sizes = bySize.entrySet().stream()
                .flatMap(size -> Spread.of(size.getValue().in(rows)).stream()
                        .map(spread -> new AtSize(
                                size.getKey(),
                                Math.round(spread.minimum()),
                                Math.round(spread.median()),
                                Math.round(spread.maximum()))))
                .toList();
        if (sizes.size() < 2) {
            return Optional.empty();
        }
        long peak = sizes.stream()
                .map(AtSize::medianBytesPerSecond)
                .max(Comparator.naturalOrder())
                .orElseThrow();
        return sizes.stream()
                .filter(size -> 2 * size.medianBytesPerSecond() >= peak)
                .findFirst()
                .map(half -> new SweepSummary(sizes, peak, half.messageBytes()));
    }
}

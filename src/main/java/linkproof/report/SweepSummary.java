package linkproof.report;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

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
    static Optional<SweepSummary> of(StageResults stage) {
        if (!stage.sweeps()) {
            return Optional.empty();
        }
        List<AtSize> sizes = stage.bySize().stream()
                .flatMap(rows -> BandwidthSpread.of(rows).stream()
                        .map(spread -> new AtSize(
                                rows.getFirst().messageBytes(),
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

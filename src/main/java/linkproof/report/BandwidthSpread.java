package linkproof.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import linkproof.Median;
import linkproof.result.Result;
import linkproof.result.TransferOutcome.Throughput;

/** The bandwidths of the rows that have one, in bytes a second. */
record BandwidthSpread(double minimum, double median, double maximum) {
    static Optional<BandwidthSpread> of(List<Result> rows) {
        double[] rates = new double[rows.size()];
        int count = 0;
        for (Result row : rows) {
            if (row.transferOutcome() instanceof Throughput throughput) {
                rates[count++] = (double) throughput.bytesPerSecond();
            }
        }
        Arrays.sort(rates, 0, count);
        return count == 0
                ? Optional.empty()
                : Optional.of(new BandwidthSpread(rates[0], Median.of(count, index -> rates[index]), rates[count - 1]));
    }
}

package linkproof.report;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import linkproof.result.Result;

/** The bandwidths of the rows that have one, in bytes a second. */
record Spread(double minimum, double median, double maximum) {
    static Optional<Spread> of(List<Result> rows) {
        double[] rates = new double[rows.size()];
        int count = 0;
        for (Result row : rows) {
            Long rate = row.outcome().bytesPerSecond();
            if (rate != null) {
                rates[count++] = rate.doubleValue();
            }
        }
        Arrays.sort(rates, 0, count);
        return count == 0
                ? Optional.empty()
                : Optional.of(new Spread(rates[0], (rates[(count - 1) / 2] + rates[count / 2]) / 2, rates[count - 1]));
    }
}

package linkproof.report;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import linkproof.record.Result;

/** The bandwidths of the rows that have one, in bytes a second. */
record Spread(double minimum, double median, double maximum) {
    static Optional<Spread> of(List<Result> rows) {
        double[] rates = rows.stream()
                .map(row -> row.outcome().bytesPerSecond())
                .filter(Objects::nonNull)
                .mapToDouble(Long::doubleValue)
                .sorted()
                .toArray();
        int count = rates.length;
        return count == 0
                ? Optional.empty()
                : Optional.of(new Spread(rates[0], (rates[(count - 1) / 2] + rates[count / 2]) / 2, rates[count - 1]));
    }
}

package linkproof.report;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.End;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/** What the flows of each step of a loaded stage carried together. */
record LoadSummary(List<Total> steps) {
    /**
     * One step.
     *
     * @param hub the node that every flow enters or leaves, where they come from or go to several
     * @param fairness Jain's index: 1 where all flows read alike, and 1/n where one of n has it all
     * @param aloneBytesPerSecond the sum of the same pairs alone, unless flows share a NIC in one direction
     * @param measuredAlone how many of those pairs were measured; the median of the stage's stands in for the others
     */
    record Total(
            long step,
            long messageBytes,
            @Nullable Hub hub,
            int flows,
            long bytesPerSecond,
            double fairness,
            @Nullable Long aloneBytesPerSecond,
            @Nullable Long measuredAlone) {}

    record Hub(int rank, String host) {}

    /** @param alone the probes in which the stage's pairs ran one at a time */
    static Optional<LoadSummary> of(List<Result> rows, List<Result> alone) {
        // Only pairs that passed alone can stand in for the others.
        Set<Long> sampled = measured(alone)
                .filter(row -> row.status() == Status.OK)
                .map(Result::messageBytes)
                .collect(Collectors.toSet());
        Map<Long, RatesAlone> aloneBySize = measured(alone)
                .filter(row -> sampled.contains(row.messageBytes()))
                .collect(Collectors.groupingBy(
                        Result::messageBytes, Collectors.collectingAndThen(Collectors.toList(), RatesAlone::of)));
        List<Total> totals = measured(rows)
                .collect(Collectors.groupingBy(row -> row.outcome().step(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(flows -> total(flows, aloneBySize.get(flows.getFirst().messageBytes())))
                .toList();
        return totals.isEmpty() ? Optional.empty() : Optional.of(new LoadSummary(totals));
    }

    private record RatesAlone(Map<Transfer, Long> rates, long median) {
        static RatesAlone of(List<Result> rows) {
            Map<Transfer, Long> rates = new HashMap<>();
            rows.forEach(row -> rates.put(row.transfer(), rate(row)));
            return new RatesAlone(
                    rates,
                    Math.round(BandwidthSpread.of(Rows.of(rows).where(row -> row.status() == Status.OK))
                            .orElseThrow()
                            .median()));
        }

        long sum(List<Result> flows) {
            return flows.stream()
                    .mapToLong(row -> rates.getOrDefault(row.transfer(), median))
                    .sum();
        }

        long count(List<Result> flows) {
            return flows.stream()
                    .map(Result::transfer)
                    .filter(rates::containsKey)
                    .count();
        }
    }

    private static Total total(List<Result> flows, @Nullable RatesAlone measuredAlone) {
        long sum = flows.stream().mapToLong(LoadSummary::rate).sum();
        double squares = flows.stream()
                .mapToDouble(row -> Math.pow((double) rate(row), 2))
                .sum();
        double fairness = squares == 0 ? 1 : Math.pow((double) sum, 2) / (flows.size() * squares);
        boolean ownNics = distinct(flows, Result::src) == flows.size() && distinct(flows, Result::dst) == flows.size();
        RatesAlone alone = ownNics ? measuredAlone : null;
        return new Total(
                flows.getFirst().outcome().step(),
                flows.getFirst().messageBytes(),
                hub(flows),
                flows.size(),
                sum,
                Math.round(fairness * 1000) / 1000.0,
                alone == null ? null : alone.sum(flows),
                alone == null ? null : alone.count(flows));
    }

    private static @Nullable Hub hub(List<Result> flows) {
        boolean oneSource = distinct(flows, row -> row.src().rank()) == 1;
        boolean oneDestination = distinct(flows, row -> row.dst().rank()) == 1;
        End end = oneSource ? flows.getFirst().src() : flows.getFirst().dst();
        return oneSource == oneDestination ? null : new Hub(end.rank(), end.host());
    }

    private static long distinct(List<Result> flows, Function<Result, Object> key) {
        return flows.stream().map(key).distinct().count();
    }

    private static Stream<Result> measured(List<Result> rows) {
        return rows.stream().filter(row -> row.outcome().bytesPerSecond() != null);
    }

    private static long rate(Result measured) {
        return Objects.requireNonNull(measured.outcome().bytesPerSecond());
    }
}

package linkproof.history.baseline;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import linkproof.Median;
import org.jspecify.annotations.Nullable;

/**
 * What a track should read. The earliest good runs catch a slow drift, and the recent ones a fall from an improvement.
 *
 * @param earliest the figures of the first three good runs
 * @param recent those of the latest good runs, oldest first
 * @param accepted whether an operator made a run the new normal, which then needs no further runs
 * @param doubted whether the last run had a drop on a single reading, which the next may confirm
 */
public record Baseline(List<Long> earliest, List<Long> recent, Instant lastGood, boolean accepted, boolean doubted) {
    public static final int RUNS_TO_FORM = 3;
    public static final Baseline NONE = new Baseline(List.of(), List.of(), Instant.EPOCH, false, false);

    private static final int RECENT_RUNS = 7;

    public static Baseline accepting(long value, Instant measured) {
        return new Baseline(List.of(value), List.of(value), measured, true, false);
    }

    public boolean isFormed() {
        return accepted || earliest.size() == RUNS_TO_FORM;
    }

    public @Nullable Long value(Quantity measure) {
        return isFormed() ? measure.better(Median.of(earliest), Median.of(recent)) : null;
    }

    public Baseline withGood(long value, Instant measured) {
        List<Long> latest = recent.subList(recent.size() < RECENT_RUNS ? 0 : 1, recent.size());
        return new Baseline(
                earliest.size() < RUNS_TO_FORM ? plus(earliest, value) : earliest,
                plus(latest, value),
                measured.isAfter(lastGood) ? measured : lastGood,
                accepted,
                false);
    }

    public Baseline lastGoodAt(Instant time) {
        return new Baseline(earliest, recent, time, accepted, doubted);
    }

    public Baseline doubting(boolean dropped) {
        return new Baseline(earliest, recent, lastGood, accepted, dropped);
    }

    public Baseline scaled(double factor) {
        UnaryOperator<List<Long>> scale = values -> values.stream()
                .map(value -> Math.max(1, Math.round(value * factor)))
                .toList();
        return new Baseline(scale.apply(earliest), scale.apply(recent), lastGood, accepted, false);
    }

    private static List<Long> plus(List<Long> values, long value) {
        List<Long> longer = new ArrayList<>(values.size() + 1);
        longer.addAll(values);
        longer.add(value);
        return longer;
    }
}

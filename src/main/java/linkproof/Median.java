package linkproof;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** The middle of some values, or the mean of the two in the middle. */
public final class Median {
    private Median() {}

    /** The count must be 1 at least, and {@code sorted} gives the value at each index below it. */
    public static double of(int count, IntToDoubleFunction sorted) {
        return (sorted.applyAsDouble((count - 1) / 2) + sorted.applyAsDouble(count / 2)) / 2;
    }

    public static long of(List<Long> values) {
        long[] sorted = values.stream().mapToLong(Long::longValue).sorted().toArray();
        return (long) of(sorted.length, index -> (double) sorted[index]);
    }

    /** Of two in the middle the lower, so that it is high only where most are. */
    public static double lower(DoubleStream values) {
        return -upper(values.map(value -> -value));
    }

    /** The thing whose figure is the {@link #upper} one. */
    public static <T> T by(List<T> things, ToDoubleFunction<T> figure) {
        return things.stream()
                .sorted(Comparator.comparingDouble(figure))
                .toList()
                .get(things.size() / 2);
    }

    /** Of two in the middle the higher, so that it is low only where most are. */
    public static double upper(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}

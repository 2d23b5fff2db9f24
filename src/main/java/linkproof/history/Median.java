package linkproof.history;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The middle of some values, of which there must be one at least. */
final class Median {
    private Median() {}

    static long of(List<Long> values) {
        long[] sorted = new long[values.size()];
        for (int i = 0; i < sorted.length; i++) {
            sorted[i] = values.get(i);
        }
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    /** Of two in the middle the higher, so that it is low only where most are. */
    static double upper(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted[sorted.length / 2];
    }
}

package linkproof;

import java.util.function.IntToDoubleFunction;

/** The middle of some values, or the mean of the two in the middle. */
public final class Median {
    private Median() {}

    /** @param sorted gives the value at each index below the count, which must be 1 at least */
    public static double of(int count, IntToDoubleFunction sorted) {
        return (sorted.applyAsDouble((count - 1) / 2) + sorted.applyAsDouble(count / 2)) / 2;
    }
}

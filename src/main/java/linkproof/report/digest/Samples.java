package linkproof.report.digest;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import linkproof.Median;
import org.jspecify.annotations.Nullable;

/** Figures that are gathered for their median. Each takes four bytes, and keeps six significant digits. */
public final class Samples {
    private static final MathContext KEPT_DIGITS = new MathContext(6);

    private float[] values = new float[4];
    private int count;

    /** The least, the middle and the greatest of some figures. */
    public record Range(long minimum, long median, long maximum) {}

    /** A figure that was not measured is no sample. */
    public void add(@Nullable Long figure) {
        if (figure == null) {
            return;
        }
        if (count == values.length) {
            values = Arrays.copyOf(values, count + count / 2);
        }
        values[count++] = figure.floatValue();
    }

    /** Null where nothing was measured. */
    public @Nullable Range range() {
        if (count == 0) {
            return null;
        }
        Arrays.sort(values, 0, count);
        double median = Median.of(count, index -> values[index]);
        return new Range(rounded(values[0]), rounded(median), rounded(values[count - 1]));
    }

    private static long rounded(double value) {
        return BigDecimal.valueOf(Math.round(value)).round(KEPT_DIGITS).longValue();
    }
}

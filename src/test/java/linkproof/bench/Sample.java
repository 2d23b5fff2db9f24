package linkproof.bench;

import java.util.ArrayList;
import java.util.List;

/** Repeated measurements of one thing. */
final class Sample {
    private final List<Double> sorted = new ArrayList<>();

    void add(double value) {
        sorted.add(value);
        sorted.sort(null);
    }

    double median() {
        return quantile(0.5);
    }

    double quantile(double fraction) {
        double at = fraction * (sorted.size() - 1);
        double below = sorted.get((int) Math.floor(at));
        return below + (sorted.get((int) Math.ceil(at)) - below) * (at - Math.floor(at));
    }

    /** The median, with the quartiles in brackets. */
    String describe(double unit) {
        return Scorecard.number(median() / unit) + " [" + Scorecard.number(quantile(0.25) / unit) + "-"
                + Scorecard.number(quantile(0.75) / unit) + "]";
    }
}

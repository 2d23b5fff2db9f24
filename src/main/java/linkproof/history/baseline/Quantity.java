package linkproof.history.baseline;

import java.time.Duration;
import java.util.Locale;
import linkproof.units.Bandwidth;
import linkproof.units.Durations;

/** What a figure is of, and so which way is better. */
public enum Quantity {
    BYTES_PER_SECOND,
    LATENCY_NS;

    /** How good a value is beside a reference: 1 for as good, and less for worse. */
    public double share(double value, double reference) {
        return this == BYTES_PER_SECOND ? value / reference : reference / value;
    }

    public long better(long one, long other) {
        return this == BYTES_PER_SECOND ? Math.max(one, other) : Math.min(one, other);
    }

    public String format(double value) {
        return this == BYTES_PER_SECOND
                ? new Bandwidth(value).toString()
                : Durations.format(Duration.ofNanos(Math.round(value)));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}

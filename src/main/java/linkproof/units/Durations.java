package linkproof.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;

/** Lengths of time as users type and read them: {@code 200ms}, {@code 1.5s}. */
public final class Durations {
    private record DurationUnit(String symbol, long nanos) {}

    private static final List<DurationUnit> LARGEST_FIRST = List.of(
            new DurationUnit("h", 3_600_000_000_000L),
            new DurationUnit("min", 60_000_000_000L),
            new DurationUnit("s", 1_000_000_000L),
            new DurationUnit("ms", 1_000_000L),
            new DurationUnit("us", 1_000L),
            new DurationUnit("ns", 1L));
    private static final Pattern FORM = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?(\\S+)");
    private static final double ROUNDS_TO_ONE = 0.9995;
    private static final Duration LONGEST = Duration.ofDays(30);

    private Durations() {}

    public static Duration parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (form.matches()) {
            String symbol = form.group(2).replaceFirst("^[µμ]", "u").replaceFirst("^[mM]$", "min");
            for (DurationUnit unit : LARGEST_FIRST) {
                if (unit.symbol.equalsIgnoreCase(symbol)) {
                    double nanos = Double.parseDouble(form.group(1)) * unit.nanos;
                    if (nanos > (double) LONGEST.toNanos()) {
                        throw new Refusal("'%s' is longer than the limit of 30 days.".formatted(text));
                    }
                    return Duration.ofNanos(Math.round(nanos));
                }
            }
        }
        throw new Refusal("'%s' is not a time with a unit. Write it as 5us, 200ms, 1.5s, 10min or 2h.".formatted(text));
    }

    /** Three significant digits in the largest unit that fits. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        DurationUnit unit = LARGEST_FIRST.stream()
                .filter(candidate -> nanos >= ROUNDS_TO_ONE * candidate.nanos)
                .findFirst()
                .orElse(new DurationUnit("s", 1));
        BigDecimal amount = BigDecimal.valueOf(nanos).divide(BigDecimal.valueOf(unit.nanos), new MathContext(3));
        return amount.stripTrailingZeros().toPlainString() + " " + unit.symbol;
    }
}

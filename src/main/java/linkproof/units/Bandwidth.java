package linkproof.units;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;

/** A rate of transfer. */
public record Bandwidth(double bytesPerSecond) {
    private static final Pattern FORM = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(\\p{Alpha}.*)");

    public static Bandwidth ofBitsPerSecond(double bitsPerSecond) {
        return new Bandwidth(bitsPerSecond / 8);
    }

    public static Bandwidth parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new Refusal("'%s' is not a rate with a unit. Write it as 380Gb/s or 47.5GB/s.".formatted(text));
        }
        return new Bandwidth(RateUnit.parse(form.group(2)).toBytesPerSecond(Double.parseDouble(form.group(1))));
    }

    /** This rate as links are sold: {@code 400 Gb/s}. */
    public String inBits() {
        return in(bytesPerSecond * 8 >= 1e9 ? RateUnit.GIGABITS : RateUnit.MEGABITS);
    }

    /** This rate to four significant digits, with its unit. */
    public String in(RateUnit unit) {
        BigDecimal amount = BigDecimal.valueOf(unit.fromBytesPerSecond(bytesPerSecond));
        return amount.round(new MathContext(4)).stripTrailingZeros().toPlainString() + " " + unit;
    }

    @Override
    public String toString() {
        return in(RateUnit.fitting(bytesPerSecond));
    }
}

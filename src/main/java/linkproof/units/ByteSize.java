package linkproof.units;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;

/** A number of bytes. K, M and G are powers of 1024. */
public record ByteSize(long bytes) {
    private static final String PREFIXES = "KMG";
    private static final Pattern FORM =
            Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?(?:([KMG])(?:i?B)?|B)?", Pattern.CASE_INSENSITIVE);

    public static ByteSize parse(String text) {
        Matcher form = FORM.matcher(text.strip());
        if (!form.matches()) {
            throw new Refusal("'%s' is not a size. Write bytes, as in 4096, 64K, 1M or 1G.".formatted(text));
        }
        String prefix = form.group(2);
        int power = prefix == null ? 0 : PREFIXES.indexOf(prefix.toUpperCase(Locale.ROOT)) + 1;
        try {
            return new ByteSize(new BigDecimal(form.group(1))
                    .multiply(BigDecimal.valueOf(1L << (10 * power)))
                    .longValueExact());
        } catch (ArithmeticException e) {
            throw new Refusal("'%s' is not a whole number of bytes that fits in memory.".formatted(text), e);
        }
    }

    /** The shortest exact spelling, which {@link #parse} reads back. */
    @Override
    public String toString() {
        for (int power = PREFIXES.length(); power > 0; power--) {
            long unit = 1L << (10 * power);
            if (bytes >= unit && bytes % unit == 0) {
                return bytes / unit + PREFIXES.substring(power - 1, power);
            }
        }
        return Long.toString(bytes);
    }
}

package linkproof;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Numbers and lists as they read in a sentence. Lists are cut short, so that one about 2,048 nodes fits a screen. */
public final class Words {
    private static final int MOST_NAMES = 8;
    private static final int MOST_LINES = 8;

    private Words() {}

    /** Rounds down, so that a figure just under a limit does not print as the limit. */
    public static String percent(double share) {
        return (long) (100 * share + 1e-9) + "%";
    }

    public static String count(long count, String noun) {
        return count + " " + plural(count, noun);
    }

    public static String count(long count, String ofOne, String ofSeveral) {
        return count + " " + (count == 1 ? ofOne : ofSeveral);
    }

    /** The noun as it reads after that count. */
    public static String plural(long count, String noun) {
        return count == 1 ? noun : noun + "s";
    }

    /** A number with no needless zeros or exponent. */
    public static String plain(Number number) {
        return BigDecimal.valueOf(number.doubleValue()).stripTrailingZeros().toPlainString();
    }

    public static String firstFew(Collection<?> things) {
        return firstFew(things, Object::toString);
    }

    public static <T> String firstFew(Collection<T> things, Function<? super T, String> name) {
        String first = things.stream().limit(MOST_NAMES).map(name).collect(Collectors.joining(", "));
        return things.size() <= MOST_NAMES ? first : first + " and " + (things.size() - MOST_NAMES) + " more";
    }

    public static <T> String lines(Collection<T> things, Function<T, String> line) {
        String first = things.stream().limit(MOST_LINES).map(line).collect(Collectors.joining("\n"));
        return things.size() <= MOST_LINES
                ? first
                : first + "\nAnd " + (things.size() - MOST_LINES) + " more like these.";
    }

    /** Ends a fragment from elsewhere with one full stop. */
    public static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    /** Text as one word of a command that the reader may paste into a shell. */
    public static String shellWord(String text) {
        return text.matches("[\\w.,:@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}

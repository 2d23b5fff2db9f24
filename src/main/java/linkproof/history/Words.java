package linkproof.history;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Collection;

/** Numbers, lists and dates as they read in a sentence. */
final class Words {
    private static final int MOST_NAMES = 8;

    private Words() {}

    /** Rounds down, so that a figure just under a limit does not print as the limit. */
    static String percent(double share) {
        return (long) (100 * share + 1e-9) + "%";
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String firstFew(Collection<?> things) {
        String first = things.stream().limit(MOST_NAMES).map(Object::toString).collect(joining(", "));
        return things.size() <= MOST_NAMES ? first : first + " and " + (things.size() - MOST_NAMES) + " more";
    }

    static String day(Instant instant) {
        return LocalDate.ofInstant(instant, ZoneOffset.UTC).toString();
    }
}

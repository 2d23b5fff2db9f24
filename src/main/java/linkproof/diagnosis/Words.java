package linkproof.diagnosis;

import java.util.List;

/** Numbers and lists as they read in a finding. */
final class Words {
    private static final int MOST_NAMES = 8;

    private Words() {}

    /** Rounds down, so that a reading just under a limit does not print as the limit. */
    static String percent(double share) {
        return (long) (100 * share + 1e-9) + "%";
    }

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String firstFew(List<String> names) {
        return names.size() <= MOST_NAMES
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST_NAMES)) + " and " + (names.size() - MOST_NAMES) + " more";
    }

    /** Ends a fragment from elsewhere with one full stop. */
    static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }
}

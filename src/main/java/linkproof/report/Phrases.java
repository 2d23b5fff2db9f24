package linkproof.report;

import java.util.List;

/** Counts and lists as they read in a sentence. */
final class Phrases {
    private static final int MOST_NAMES = 8;

    private Phrases() {}

    static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    static String firstFew(List<String> names) {
        return names.size() <= MOST_NAMES
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST_NAMES)) + " and " + (names.size() - MOST_NAMES) + " more";
    }
}

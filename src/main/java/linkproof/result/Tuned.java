package linkproof.result;

import linkproof.Words;
import org.jspecify.annotations.Nullable;

/**
 * The settings in force at one message size of a stage, and the rule that gave those which the stage does not set.
 *
 * @param rule its transport, operation and size
 * @param table the user's file that holds it; null for the shipped table
 * @param measured false for a rule with no measurements behind it
 */
public record Tuned(
        long messageBytes,
        int window,
        int flushEvery,
        int paths,
        String rule,
        @Nullable String table,
        boolean measured) {
    public Tuned withPaths(int count) {
        return new Tuned(messageBytes, window, flushEvery, count, rule, table, measured);
    }

    /** All that can change a figure. */
    public String settings() {
        return "window " + window + ", flush every " + flushEvery + ", " + Words.count(paths, "path");
    }
}

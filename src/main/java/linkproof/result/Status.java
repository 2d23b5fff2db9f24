package linkproof.result;

import linkproof.Spelling;

/** How a transfer ended. Only {@link #OK} and {@link #SLOW} come with a bandwidth. */
public enum Status {
    OK,
    SLOW,
    UNREACHABLE,
    CORRUPT,
    WRONG_PATH,
    /** A rank at either end died, froze, never joined or dropped out, or its engine failed at every try. */
    LOST,
    /** Not tried, because a NIC at either end is already known to be out of service. */
    SKIPPED;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

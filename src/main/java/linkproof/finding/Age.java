package linkproof.finding;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import linkproof.Spelling;

/**
 * What a history knows of a finding.
 *
 * @param since the start of the run that first had it
 */
public record Age(Novelty state, Instant since) {
    /** Where a finding is in its life. */
    public enum Novelty {
        NEW,
        ONGOING,
        CLEARED;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** The date in UTC. */
    public static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }

    /** As a reader sees it, such as {@code ongoing since 2026-03-01}. Dates are in UTC. */
    @Override
    public String toString() {
        LocalDate day = day(since);
        return switch (state) {
            case NEW -> "new";
            case ONGOING -> "ongoing since " + day;
            case CLEARED -> "cleared, first seen " + day;
        };
    }
}

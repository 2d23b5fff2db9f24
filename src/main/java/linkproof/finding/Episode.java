package linkproof.finding;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import linkproof.Spelling;

/**
 * Intervals in a row in which something was wrong with one part.
 *
 * @param secondsIntoTheStage when it began
 * @param lowestShare the least share of its first speed that it fell to
 */
public record Episode(
        Trouble trouble, Instant from, Instant until, double secondsIntoTheStage, long intervals, double lowestShare) {
    /** Fewer slow intervals than this in a row are a dip, which is no failure. */
    private static final int INTERVALS_OF_A_DECLINE = 3;

    private static final double DIP_WORTH_A_WARNING = 0.5;

    /** From the mildest to the gravest. Each is spelled as the cause of a finding. */
    public enum Trouble {
        DECLINED,
        UNREACHABLE,
        WRONG_PATH,
        FLAPPED,
        CORRUPT,
        LOST;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    /** The gravest few of a part, and how many more it had. */
    public record Log(List<Episode> gravest, long others) {}

    /** With another of the same interval. */
    public Episode alongside(Episode other) {
        return joined(other, intervals);
    }

    public Episode followedBy(Episode next) {
        return joined(next, intervals + next.intervals);
    }

    private Episode joined(Episode other, long count) {
        return new Episode(
                Collections.max(List.of(trouble, other.trouble)),
                from,
                other.until,
                secondsIntoTheStage,
                count,
                Math.min(lowestShare, other.lowestShare));
    }

    public boolean fails() {
        return trouble != Trouble.DECLINED || intervals >= INTERVALS_OF_A_DECLINE;
    }

    public boolean isWorthTelling() {
        return fails() || lowestShare < DIP_WORTH_A_WARNING;
    }

    public String cause() {
        return fails() ? trouble.toString() : "dipped";
    }
}

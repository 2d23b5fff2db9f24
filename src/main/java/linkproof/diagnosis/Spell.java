package linkproof.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import linkproof.Words;
import linkproof.result.Interval;
import linkproof.units.Durations;

/**
 * Intervals in a row in which something was wrong with one part.
 *
 * @param lowest the least share of its first speed that it fell to
 * @param hadWorked false if its transfers had never delivered
 */
record Spell(Trouble trouble, Instant from, Instant until, long intervals, double lowest, boolean hadWorked) {
    /** Fewer slow intervals than this in a row are a dip, which is no failure. */
    private static final int INTERVALS_OF_A_DECLINE = 3;

    private static final double DIP_WORTH_A_WARNING = 0.5;

    /** From the mildest to the gravest. */
    enum Trouble {
        SLOW("declined", "It slowed to"),
        UNREACHABLE("unreachable", "It delivered nothing"),
        WRONG_PATH("wrong-path", "Its bytes crossed another NIC"),
        LINK_DOWN("flapped", "Its link was down"),
        CORRUPT("corrupt", "It delivered corrupt data"),
        LOST("lost", "It was gone");

        private final String cause;
        private final String sentence;

        Trouble(String cause, String sentence) {
            this.cause = cause;
            this.sentence = sentence;
        }
    }

    static Spell of(Trouble trouble, Interval interval, double share, boolean hadWorked) {
        return new Spell(trouble, interval.started(), interval.ended(), 1, share, hadWorked);
    }

    /** With another of the same interval. */
    Spell alongside(Spell other) {
        return joined(other, intervals);
    }

    Spell followedBy(Spell next) {
        return joined(next, intervals + next.intervals);
    }

    private Spell joined(Spell other, long count) {
        return new Spell(
                Collections.max(List.of(trouble, other.trouble)),
                from,
                other.until,
                count,
                Math.min(lowest, other.lowest),
                hadWorked || other.hadWorked);
    }

    boolean fails() {
        return trouble != Trouble.SLOW || intervals >= INTERVALS_OF_A_DECLINE;
    }

    boolean isWorthTelling() {
        return fails() || lowest < DIP_WORTH_A_WARNING;
    }

    String cause() {
        return fails() ? trouble.cause : "dipped";
    }

    /** The times are those of whole intervals, rounded outwards, so that the trouble lies between them. */
    String sentence(Instant stageBegan) {
        String what = trouble == Trouble.SLOW
                ? trouble.sentence + " " + Words.percent(lowest) + " of its first speed"
                : trouble.sentence;
        return what + " between " + from.truncatedTo(ChronoUnit.SECONDS) + " and "
                + until.plusMillis(999).truncatedTo(ChronoUnit.SECONDS) + ", from "
                + Durations.format(Duration.between(stageBegan, from)) + " into the stage.";
    }
}

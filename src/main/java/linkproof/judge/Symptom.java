package linkproof.judge;

import java.util.Optional;
import linkproof.Spelling;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;

/** The ways in which a transfer that was tried can be bad. Each is explained apart from the others. */
public enum Symptom {
    UNREACHABLE,
    CORRUPT,
    WRONG_PATH,
    SLOW;

    /** The attempt that a row is diagnosed by: the latest, except that nothing erases a corrupt one. */
    public static Attempt telling(Result row) {
        for (Attempt attempt : row.attempts()) {
            if (attempt.status() == Status.CORRUPT) {
                return attempt;
            }
        }
        return row.outcome();
    }

    public static Optional<Symptom> of(Result row, Attempt attempt, References references) {
        return switch (attempt.status()) {
            case OK, SLOW -> references.isSlow(row, attempt) ? Optional.of(SLOW) : Optional.empty();
            case UNREACHABLE -> Optional.of(UNREACHABLE);
            case CORRUPT -> Optional.of(CORRUPT);
            case WRONG_PATH -> Optional.of(WRONG_PATH);
            case LOST, SKIPPED -> Optional.empty();
        };
    }

    /** Whether bytes reached the NIC named, right or wrong. */
    public static boolean delivered(Attempt attempt) {
        return References.isMeasured(attempt) || attempt.status() == Status.CORRUPT;
    }

    public static boolean untried(Attempt attempt) {
        return attempt.status() == Status.SKIPPED || attempt.status() == Status.LOST;
    }

    public boolean isShownBy(Observation seen) {
        return seen.status()
                == switch (this) {
                    case UNREACHABLE -> Status.UNREACHABLE;
                    case CORRUPT -> Status.CORRUPT;
                    case WRONG_PATH -> Status.WRONG_PATH;
                    case SLOW -> Status.SLOW;
                };
    }

    public boolean isRuledOutBy(Observation seen) {
        return switch (seen.status()) {
            case OK -> this != SLOW || seen.deficit() <= 1;
            case SLOW -> this != SLOW;
            case CORRUPT -> this == UNREACHABLE || this == WRONG_PATH;
            case UNREACHABLE, WRONG_PATH, LOST, SKIPPED -> false;
        };
    }

    /** Whether a later attempt may overturn it. */
    public boolean mayPass() {
        return this == UNREACHABLE || this == SLOW;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

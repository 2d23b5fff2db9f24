package linkproof.diagnosis;

import java.util.Optional;
import linkproof.Spelling;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;

/** The ways in which a transfer that was tried can be bad. Each is explained apart from the others. */
enum Symptom {
    UNREACHABLE,
    CORRUPT,
    WRONG_PATH,
    SLOW;

    /** The attempt that a row is diagnosed by: the latest, except that nothing erases a corrupt one. */
    static Attempt telling(Result row) {
        for (Attempt attempt : row.attempts()) {
            if (attempt.status() == Status.CORRUPT) {
                return attempt;
            }
        }
        return row.outcome();
    }

    static Optional<Symptom> of(Result row, Attempt attempt, Yardstick yardstick) {
        return switch (attempt.status()) {
            case OK, SLOW -> yardstick.isSlow(row, attempt) ? Optional.of(SLOW) : Optional.empty();
            case UNREACHABLE -> Optional.of(UNREACHABLE);
            case CORRUPT -> Optional.of(CORRUPT);
            case WRONG_PATH -> Optional.of(WRONG_PATH);
            case LOST, SKIPPED -> Optional.empty();
        };
    }

    /** Whether bytes reached the NIC named, right or wrong. */
    static boolean delivered(Attempt attempt) {
        return Yardstick.isMeasured(attempt) || attempt.status() == Status.CORRUPT;
    }

    static boolean untried(Attempt attempt) {
        return attempt.status() == Status.SKIPPED || attempt.status() == Status.LOST;
    }

    /** Whether a later attempt may overturn it. */
    boolean mayPass() {
        return this == UNREACHABLE || this == SLOW;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

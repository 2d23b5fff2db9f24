package linkproof.control;

import java.time.Duration;
import linkproof.units.Durations;

/** The operator or the deadline stopped the run. The step under way is discarded, but for data that was found corrupt. */
public final class Interruption extends RuntimeException {
    private final boolean byTheDeadline;

    public Interruption() {
        super("The run was interrupted", null, false, false);
        byTheDeadline = false;
    }

    Interruption(Duration deadline) {
        super("The deadline of " + Durations.format(deadline) + " ended the run", null, false, false);
        byTheDeadline = true;
    }

    public boolean isByTheDeadline() {
        return byTheDeadline;
    }

    /** A sentence without its full stop. */
    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}

package linkproof.history.store;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import linkproof.units.Durations;
import org.sqlite.BusyHandler;

/** Waits for another process to unlock a history. SQLite's own wait could not be ended by Ctrl-C. */
final class LockWait extends BusyHandler {
    private static final Duration LONGEST = Duration.ofSeconds(60);

    /** Enough for another run to be stored, so that an interrupted run is seldom lost to the history. */
    private static final Duration IN_A_HURRY = Duration.ofSeconds(1);

    private static final Duration BETWEEN_TRIES = Duration.ofMillis(20);

    private final BooleanSupplier inAHurry;
    private long beganNanos;

    LockWait(BooleanSupplier inAHurry) {
        this.inAHurry = inAHurry;
    }

    /** Returns 0 to give up. */
    @Override
    protected int callback(int triesSoFar) {
        if (triesSoFar == 0) {
            beganNanos = System.nanoTime();
        }
        LockSupport.parkNanos(BETWEEN_TRIES.toNanos());
        Duration patience = inAHurry.getAsBoolean() ? IN_A_HURRY : LONGEST;
        return System.nanoTime() - beganNanos < patience.toNanos() ? 1 : 0;
    }

    String whyItEnded() {
        return inAHurry.getAsBoolean()
                ? "The wait for the process that holds it was interrupted."
                : "Another process has held it for " + Durations.format(LONGEST) + "; let that one finish.";
    }
}

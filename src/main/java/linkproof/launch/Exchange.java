package linkproof.launch;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import linkproof.units.Durations;

/** A launcher's private channel, used once to pass a word from rank 0 to the others. */
sealed interface Exchange permits PmiExchange, PmixExchange {
    String KEY = "linkproof";
    Duration LEAVE_DEADLINE = Duration.ofSeconds(5);

    /** Waits for all ranks, with no deadline, and returns the word that rank 0 alone brings. */
    String pass(Optional<String> word) throws IOException;

    /** Tells the launcher that this rank is done with it. Some take an exit without that for a crash. */
    void leave() throws IOException;

    default String passWithin(Duration deadline, Optional<String> word) throws IOException {
        try {
            return within(deadline, () -> pass(word));
        } finally {
            try {
                within(LEAVE_DEADLINE, () -> {
                    leave();
                    return "";
                });
            } catch (IOException e) {
                // The run needs nothing more of the launcher.
            }
        }
    }

    /** Native calls cannot be interrupted, so one that is late is left behind on its thread. */
    private static String within(Duration deadline, Callable<String> work) throws IOException {
        FutureTask<String> task = new FutureTask<>(work);
        Thread.ofPlatform().daemon().name("exchange").start(task);
        try {
            return task.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
        } catch (ExecutionException e) {
            throw new IOException(String.valueOf(e.getCause()).replaceFirst("^\\S+: ", ""), e);
        } catch (TimeoutException | InterruptedException e) {
            throw new IOException("not all ranks came within " + Durations.format(deadline), e);
        }
    }
}

package linkproof.cli;

import java.time.Duration;

/** Ctrl-C, SIGTERM and SIGHUP, which reach Java as the start of its shutdown. */
final class Signals {
    /** Long enough to print a large report. The main thread ends the process as soon as it has. */
    private static final Duration WIND_DOWN = Duration.ofMinutes(2);

    private static volatile Runnable stop = () -> Runtime.getRuntime().halt(ExitStatus.INCOMPLETE);

    private static volatile boolean received;

    private Signals() {}

    static void install() {
        Runtime.getRuntime().addShutdownHook(new Thread(Signals::windDown));
    }

    /** Sets what brings the main thread to an early end. Until then, a signal ends the process at once. */
    static void onStop(Runnable action) {
        stop = action;
    }

    static boolean received() {
        return received;
    }

    private static void windDown() {
        received = true;
        try {
            stop.run();
            Thread.sleep(WIND_DOWN);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Runtime.getRuntime().halt(ExitStatus.INCOMPLETE);
        }
    }
}

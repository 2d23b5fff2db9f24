package linkproof.report;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.function.LongSupplier;
import linkproof.Words;

/**
 * How far a stage has got: a bar on a terminal, and in a log a plain line that comes less often as the stage goes on.
 * Any thread may call any method, and {@link #end} may be called twice.
 */
public final class Progress {
    private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();
    private static final long SHORTEST_SILENCE_NANOS = Duration.ofSeconds(10).toNanos();
    private static final long LONGEST_SILENCE_NANOS = Duration.ofMinutes(10).toNanos();
    private static final String ERASE_LINE = "\r\033[K";
    private static final int BAR_WIDTH = 20;
    /** A line that wraps cannot be erased. */
    private static final int LINE_WIDTH = 79;

    private final PrintStream err;
    private final boolean terminal;
    private final LongSupplier nanoTime;
    private String stage = "";
    private long steps;
    private long done;
    private long begunAt;
    private long shownAt;
    private boolean drawn;

    public Progress(PrintStream err, boolean terminal, LongSupplier nanoTime) {
        this.err = err;
        this.terminal = terminal;
        this.nanoTime = nanoTime;
        shownAt = nanoTime.getAsLong() - REDRAW_NANOS;
    }

    public synchronized void begin(String stage, long steps) {
        end();
        this.stage = Printable.of(stage);
        this.steps = steps;
        begunAt = nanoTime.getAsLong();
        if (!terminal) {
            shownAt = begunAt;
        }
        showIfDue();
    }

    public synchronized void advance() {
        done = Math.min(done + 1, steps);
        showIfDue();
    }

    /** Leaves the line as it was before the bar. */
    public synchronized void end() {
        if (drawn) {
            err.print(ERASE_LINE);
            err.flush();
        }
        drawn = false;
        steps = 0;
        done = 0;
    }

    private void showIfDue() {
        long now = nanoTime.getAsLong();
        long silence =
                terminal ? REDRAW_NANOS : Math.clamp(shownAt - begunAt, SHORTEST_SILENCE_NANOS, LONGEST_SILENCE_NANOS);
        if (steps == 0 || now - shownAt < silence) {
            return;
        }
        shownAt = now;
        if (terminal) {
            String line = stage + " " + bar() + " " + done + "/" + steps + timeLeft(now);
            err.print(ERASE_LINE + line.substring(Math.max(0, line.length() - LINE_WIDTH)));
            drawn = true;
        } else {
            err.println(stage + ": " + done + " of " + Words.count(steps, "step") + timeLeft(now));
        }
        err.flush();
    }

    private String bar() {
        int filled = (int) (BAR_WIDTH * done / steps);
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]";
    }

    private String timeLeft(long now) {
        if (done == 0) {
            return "";
        }
        double secondsPerStep = (now - begunAt) / 1e9 / done;
        Duration left = Duration.ofSeconds(Math.round(secondsPerStep * (steps - done)));
        String clock = left.toHours() == 0
                ? String.format(Locale.ROOT, "%d:%02d", left.toMinutes(), left.toSecondsPart())
                : String.format(
                        Locale.ROOT, "%d:%02d:%02d", left.toHours(), left.toMinutesPart(), left.toSecondsPart());
        return ", " + clock + " left";
    }
}

package linkproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** A started command. Pids are those of its fabric, and mean nothing to this JVM's {@link ProcessHandle}. */
public final class Running implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(10);

    private final Shell shell;
    private final Path folder;
    private final String command;
    private final long pid;

    Running(Shell shell, Path folder, String command) {
        this.shell = shell;
        this.folder = folder;
        this.command = command;
        this.pid = Long.parseLong(textOf(folder.resolve("pid")).strip());
    }

    public long pid() {
        return pid;
    }

    /** Standard output so far. */
    public String out() {
        return textOf(folder.resolve("out"));
    }

    /** Standard error so far. */
    public String err() {
        return textOf(folder.resolve("err"));
    }

    public boolean hasEnded() {
        return textOf(folder.resolve("status")).endsWith("\n");
    }

    public Outcome await() {
        return await(shell.commandPatience());
    }

    public Outcome await(Duration deadline) {
        poll("its end", deadline, this::hasEnded);
        return new Outcome(Integer.parseInt(textOf(folder.resolve("status")).strip()), out(), err());
    }

    /** Fails at once if the command ends without the condition holding. */
    public void awaitUntil(String what, BooleanSupplier condition) {
        poll(what, shell.commandPatience(), () -> {
            boolean ended = hasEnded();
            boolean holds = condition.getAsBoolean();
            if (ended && !holds) {
                throw new AssertionError("Ended before " + what + ": " + this);
            }
            return holds;
        });
    }

    /** Waits for a file, such as the run record, to have so many whole lines. */
    public void awaitLines(Path file, int lines) {
        awaitUntil(
                file + " had " + lines + " lines",
                () -> textOf(file).chars().filter(c -> c == '\n').count() >= lines);
    }

    /** Waits for everything that the command started to end as well. */
    public void awaitNoProcesses() {
        poll(
                "the end of its descendants",
                Duration.ofMinutes(1),
                () -> processes().isEmpty());
    }

    /** Sends INT, TERM, KILL, STOP or CONT to the command alone. */
    public void signal(String name) {
        signal(name, pid);
    }

    /** Signals one of {@link #children()}. */
    public void signal(String name, long process) {
        shell.call("kill", "-s", name, "--", process);
    }

    /** Signals the command and its descendants together, as Ctrl-C on a terminal does. */
    public void signalGroup(String name) {
        signal(name, -pid);
    }

    public List<Long> children() {
        return shell.run("pgrep --parent " + pid + " || (($? == 1))")
                .lines()
                .map(Long::valueOf)
                .toList();
    }

    /** The pid and command line of the command and of each descendant that still runs, orphans too. */
    public List<String> processes() {
        return shell.call("processes", pid).lines().toList();
    }

    /** Kills the command and its descendants. Closing a fabric does so for all of its commands. */
    @Override
    public void close() {
        shell.call("kill_processes", pid);
    }

    @Override
    public String toString() {
        return command + "\n--- standard output\n" + out() + "--- standard error\n" + err();
    }

    private void poll(String what, Duration deadline, BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            shell.checkAlive();
            if (System.nanoTime() - start > deadline.toNanos()) {
                throw new AssertionError(
                        "Waited " + deadline + " for " + what + ": " + this + "--- processes\n" + processes());
            }
            try {
                Thread.sleep(POLL);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new AssertionError("Interrupted while waiting for " + what + ": " + this, e);
            }
        }
    }

    /** Empty while the file does not exist. A character that is half written does no harm. */
    static String textOf(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            return "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

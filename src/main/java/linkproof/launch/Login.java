package linkproof.launch;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import linkproof.protocol.IncidentKind;
import linkproof.report.Printable;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/** One remote shell, from its start until an agent speaks through it. */
final class Login {
    private static final int MOST_BANNER_BYTES = 1 << 20;
    private static final int CHARACTERS_KEPT = 400;
    private static final int LINES_SHOWN = 2;
    private static final Duration LAST_WORDS_DEADLINE = Duration.ofSeconds(1);

    /** What remote shells say of a host that would not let the user in, and of one that they could not reach. */
    private static final Pattern REFUSED = Pattern.compile("(?i)denied|authentication|host key|password|passphrase");

    private static final Pattern UNREACHABLE = Pattern.compile(
            "(?i)timed out|no route|unreachable|is down|could not resolve|connection (refused|reset|closed)");

    /** How ssh exits when the trouble is its own, and not the remote command's. */
    private static final int SSH_FAILED = 255;

    /**
     * Why no agent answered.
     *
     * @param how the rest of a sentence that begins with the host's name
     * @param incident null where the host may be down
     */
    record LoginFailure(String how, @Nullable IncidentKind incident) {}

    private enum LoginProgress {
        GREETED,
        ENDED,
        BABBLING,
        SILENT
    }

    private final Process process;
    private final String host;
    private final String shell;
    private final StringBuilder errors = new StringBuilder();
    private final CompletableFuture<Void> errorsEnded;
    private boolean greeted;

    Login(Process process, String host, String shell) {
        this.host = host;
        this.process = process;
        this.shell = shell;
        errorsEnded = CompletableFuture.runAsync(
                this::keepErrors, Thread.ofPlatform().daemon().name("login-errors")::start);
    }

    /** Empty once an agent has answered. */
    Optional<LoginFailure> awaitAgent(Duration deadline) {
        LoginProgress progress = CompletableFuture.supplyAsync(
                        this::skipBanner, Thread.ofPlatform().daemon().name("login")::start)
                .completeOnTimeout(LoginProgress.SILENT, deadline.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        return switch (progress) {
            case GREETED -> {
                synchronized (errors) {
                    errors.setLength(0);
                    greeted = true;
                }
                yield Optional.empty();
            }
            case ENDED -> Optional.of(failure("could not be started: " + shell + " " + ending()));
            case BABBLING ->
                Optional.of(new LoginFailure(
                        "could not be started: its login printed more than 1 MiB", IncidentKind.NOT_STARTED));
            case SILENT ->
                Optional.of(failure("did not join within " + Durations.format(deadline) + ": " + shell
                        + " hangs or waits for a password"));
        };
    }

    private LoginFailure failure(String how) {
        String said = lastWords();
        if (REFUSED.matcher(said).find()) {
            return new LoginFailure(how + said, IncidentKind.LOGIN_REFUSED);
        }
        boolean mayBeDown = process.isAlive()
                || process.exitValue() == SSH_FAILED
                || UNREACHABLE.matcher(said).find();
        return new LoginFailure(how + said, mayBeDown ? null : IncidentKind.NOT_STARTED);
    }

    static void kill(Process process) {
        List<ProcessHandle> descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private LoginProgress skipBanner() {
        InputStream in = process.getInputStream();
        String greeting = RemoteShell.GREETING;
        try {
            int matched = 0;
            for (int count = 0; count < MOST_BANNER_BYTES; count++) {
                int next = in.read();
                if (next < 0) {
                    return LoginProgress.ENDED;
                }
                // The greeting's first character is nowhere else in it.
                matched = next == greeting.charAt(matched) ? matched + 1 : next == greeting.charAt(0) ? 1 : 0;
                if (matched == greeting.length()) {
                    return LoginProgress.GREETED;
                }
            }
            return LoginProgress.BABBLING;
        } catch (IOException e) {
            return LoginProgress.ENDED;
        }
    }

    private String ending() {
        CompletableFuture.allOf(process.onExit(), errorsEnded)
                .completeOnTimeout(null, LAST_WORDS_DEADLINE.toNanos(), TimeUnit.NANOSECONDS)
                .join();
        return process.isAlive() ? "closed its output" : "exited with status " + process.exitValue();
    }

    private String lastWords() {
        List<String> lines;
        synchronized (errors) {
            lines = errors.toString()
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        }
        List<String> last = lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size());
        return last.isEmpty() ? "" : " (" + String.join(" | ", last) + ")";
    }

    /** Once the banner is past, what comes is the agent's own, such as UCX's log. */
    private void passOnWholeLines() {
        for (int end = errors.indexOf("\n"); greeted && end >= 0; end = errors.indexOf("\n")) {
            System.err.println(
                    host + ": " + Printable.of(errors.substring(0, end).strip()));
            errors.delete(0, end + 1);
        }
    }

    /** Not by lines, since a prompt ends in none. */
    private void keepErrors() {
        char[] chunk = new char[CHARACTERS_KEPT];
        try (Reader in = process.errorReader()) {
            for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
                synchronized (errors) {
                    errors.append(chunk, 0, count);
                    passOnWholeLines();
                    errors.delete(0, Math.max(0, errors.length() - CHARACTERS_KEPT));
                }
            }
        } catch (IOException e) {
            // What came before is kept.
        }
    }
}

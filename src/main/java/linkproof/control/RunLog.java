package linkproof.control;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import linkproof.fabric.Node;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --log} writes: a line for each event, with the time at which the coordinator heard of it. Only the
 * coordinator's thread uses it. Each entry is written at once, so a killed run leaves all that it had.
 */
public final class RunLog {
    /** Keeps nothing, and so never changes. */
    public static final RunLog NONE = new RunLog(null, "", 0);

    private static final int LONGEST_LINE = 2000;
    private static final int MOST_LINES_OF_AN_ENTRY = 200;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final @Nullable OutputStream out;
    private final String secret;
    private final long mostBytes;
    private long bytes;
    private boolean routineEnded;
    private @Nullable IOException failure;

    /**
     * @param secret never reaches the log, whoever says it; empty if there is none
     * @param mostBytes of which the last quarter is kept for what went wrong
     */
    public RunLog(@Nullable OutputStream out, String secret, long mostBytes) {
        this.out = out;
        this.secret = secret;
        this.mostBytes = mostBytes;
    }

    public boolean isKept() {
        return out != null;
    }

    /** Something of the coordinator's own that needs no attention. */
    public void note(String text) {
        note(null, text);
    }

    /** An exception in the coordinator. */
    public void trace(Throwable cause) {
        if (isKept()) {
            problem(null, stackTrace(cause));
        }
    }

    /** Why the log is not whole. */
    public Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    /** @param node null for the coordinator */
    void note(@Nullable Node node, String text) {
        if (isKept() && !routineEnded && !write(node, text, mostBytes - mostBytes / 4)) {
            routineEnded = true;
            problem(
                    null,
                    "The log is nearly full. From here on it has only incidents, lost ranks and the coordinator's errors.");
        }
    }

    void problem(@Nullable Node node, String text) {
        var _ = write(node, text, mostBytes);
    }

    static String stackTrace(Throwable cause) {
        StringWriter text = new StringWriter();
        cause.printStackTrace(new PrintWriter(text));
        return text.toString()
                .lines()
                .limit(MOST_LINES_OF_AN_ENTRY)
                .map(RunLog::shortened)
                .collect(Collectors.joining("\n"));
    }

    static String shortened(String line) {
        return line.length() <= LONGEST_LINE ? line : line.substring(0, LONGEST_LINE) + "...";
    }

    /** Returns whether there was room. */
    private boolean write(@Nullable Node node, String text, long limit) {
        if (out == null || failure != null) {
            return false;
        }
        String start = TIME.format(Instant.now()) + " " + (node == null ? "coordinator" : node.hostAndRank()) + ": ";
        byte[] entry = (secret.isEmpty() ? text : text.replace(secret, "<token>"))
                .lines()
                .limit(MOST_LINES_OF_AN_ENTRY)
                .map(line -> (start + shortened(line).replace("\t", "    ")).replaceAll("\\p{Cc}", "?") + "\n")
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.UTF_8);
        if (bytes + entry.length > limit) {
            return false;
        }
        bytes += entry.length;
        try {
            out.write(entry);
        } catch (IOException e) {
            failure = e;
        }
        return true;
    }
}

package linkproof.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.opentest4j.TestAbortedException;

/**
 * One long-lived script of src/test/fabric, and a scratch folder that has the same path on both sides. Any thread may
 * call it; requests run one at a time. The script ends with its standard input, and so with this JVM.
 */
final class Shell implements AutoCloseable {
    /** A little less than JUnit allows a test, so that the failure shows what the command had printed. */
    static final Duration USUAL_COMMAND_PATIENCE = Duration.ofMinutes(9);

    private static final Path SCRIPTS = Path.of("src/test/fabric").toAbsolutePath();

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final int UNAVAILABLE = 77;

    private final Duration commandPatience;
    private final Path scratch;
    private final Process process;

    /** Returns once the script serves requests. Its working directory is the scratch folder. */
    Shell(String script, Duration commandPatience, Object... arguments) {
        this.commandPatience = commandPatience;
        var command = new ArrayList<>(List.of(SCRIPTS.resolve(script).toString()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        try {
            scratch = Files.createTempDirectory("fabric-").toRealPath();
            process = new ProcessBuilder(command)
                    .directory(scratch.toFile())
                    .redirectError(scratch.resolve("fabric.log").toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        answer(script);
    }

    /** How long a started command is waited for. */
    Duration commandPatience() {
        return commandPatience;
    }

    Path scratch() {
        return scratch;
    }

    /** Runs a script under {@code set -e}, and returns its standard output and error, stripped. */
    synchronized String run(String script) {
        try {
            process.getOutputStream().write((script + '\0').getBytes(UTF_8));
            process.getOutputStream().flush();
        } catch (IOException e) {
            throw lost(script, e);
        }
        return answer(script);
    }

    String call(Object... words) {
        return run(Arrays.stream(words).map(Shell::quoted).collect(joining(" ")));
    }

    /** Starts a command through {@code runner}, the call of a function that takes variables and then a command. */
    Running start(List<?> runner, Map<String, String> environment, List<String> command) {
        try {
            Path folder = Files.createTempDirectory(scratch, "process-");
            Files.createFile(folder.resolve("out"));
            Files.createFile(folder.resolve("err"));
            var words = new ArrayList<Object>(List.of("start", folder));
            words.addAll(runner);
            environment.forEach((name, value) -> words.add(name + "=" + value));
            words.addAll(command);
            call(words.toArray());
            return new Running(this, folder, String.join(" ", command));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void checkAlive() {
        if (!process.isAlive()) {
            throw lost("waiting", new IOException("it exited with status " + process.exitValue()));
        }
    }

    /** Skips the test, except in CI, where nothing may be skipped. */
    static RuntimeException unavailable(String reason) {
        return "true".equals(System.getenv("CI"))
                ? new IllegalStateException(reason)
                : new TestAbortedException(reason);
    }

    private static String quoted(Object word) {
        return "'" + word.toString().replace("'", "'\\''") + "'";
    }

    private String answer(String request) {
        List<String> answer;
        try {
            answer = CompletableFuture.supplyAsync(() -> List.of(field(), field()), Thread::startVirtualThread)
                    .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                    .join();
        } catch (CompletionException e) {
            throw lost(request, e);
        }
        String output = answer.getFirst().strip();
        if (!answer.getLast().equals("0")) {
            throw new IllegalStateException(request + "\nfailed with status " + answer.getLast() + ": " + output);
        }
        return output;
    }

    private String field() {
        var field = new ByteArrayOutputStream();
        try {
            for (int next; (next = process.getInputStream().read()) != 0; field.write(next)) {
                if (next < 0) {
                    throw new IOException("its output ended after: " + field.toString(UTF_8));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return field.toString(UTF_8);
    }

    private RuntimeException lost(String request, Exception cause) {
        stop();
        String log = Running.textOf(scratch.resolve("fabric.log"));
        close();
        if (process.exitValue() == UNAVAILABLE) {
            return unavailable(log);
        }
        return new IllegalStateException("The fabric's shell was lost in: " + request + "\n" + log, cause);
    }

    private void stop() {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            process.destroyForcibly();
        }
        process.onExit().completeOnTimeout(process, 5, TimeUnit.SECONDS).join();
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        stop();
        delete(scratch);
    }

    private static void delete(Path folder) {
        if (Files.exists(folder)) {
            try (var files = Files.walk(folder)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}

package linkproof.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The built command on this machine, outside any fabric. It runs in a scratch folder, so give it absolute paths. */
public final class Linkproof {
    public static final Path COMMAND = Path.of(System.getProperty("linkproof.home", "target/linkproof"))
            .toAbsolutePath()
            .resolve("bin/linkproof");

    /** Started on first use. It clears up after itself when this JVM ends. */
    private static final class ThisMachine {
        static final Shell SHELL = new Shell("this-machine", Shell.USUAL_COMMAND_PATIENCE);
    }

    private Linkproof() {}

    public static Outcome run(String... arguments) {
        return run(Map.of(), arguments);
    }

    public static Outcome run(Map<String, String> environment, String... arguments) {
        return start(environment, arguments).await();
    }

    public static Running start(String... arguments) {
        return start(Map.of(), arguments);
    }

    public static Running start(Map<String, String> environment, String... arguments) {
        return ThisMachine.SHELL.start(List.of("run_here"), environment, commandLine(List.of(arguments)));
    }

    /** Runs a line of sh, in which {@code linkproof} is the built command and {@code $COMMAND} its path. */
    public static Outcome inShell(Map<String, String> environment, String script) {
        String prelude = "COMMAND=$0; linkproof() { \"$COMMAND\" \"$@\"; }; ";
        return ThisMachine.SHELL
                .start(List.of("run_here"), environment, List.of("sh", "-c", prelude + script, COMMAND.toString()))
                .await();
    }

    /** Runs one of the project's scripts, which must succeed, and returns its standard output. */
    public static String script(String path, String argument) {
        List<String> command = List.of(Path.of(path).toAbsolutePath().toString(), argument);
        Outcome outcome =
                ThisMachine.SHELL.start(List.of("run_here"), Map.of(), command).await();
        if (outcome.status() != 0) {
            throw Shell.unavailable(outcome.err());
        }
        return outcome.out().strip();
    }

    static List<String> commandLine(List<String> arguments) {
        var command = new ArrayList<>(List.of(COMMAND.toString()));
        command.addAll(arguments);
        return command;
    }
}

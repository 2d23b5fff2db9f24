package linkproof.launch;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/** ssh, or what {@code --rsh} puts in its place, with the command that makes the far end an agent. */
public final class RemoteShell {
    /** The argument that makes linkproof say {@link #GREETING}, and then be an agent on its standard streams. */
    public static final String AGENT_ARGUMENT = "--agent-over-rsh";

    /** Marks the end of whatever the login printed. */
    public static final String GREETING = "<linkproof agent>\n";

    /** A prompt would hang, and a terminal would garble the channel. */
    private static final String SSH = "ssh -T -x -o BatchMode=yes";

    /** Run by sh, whatever the login shell is. {@code $0} is where linkproof lies on the invoking machine. */
    private static final String FIND_AND_RUN = "for p in \"$0\" linkproof; do "
            + "command -v \"$p\" >/dev/null && exec \"$p\" " + AGENT_ARGUMENT + "; done; "
            + "echo \"linkproof is neither at $0 nor on the PATH\" >&2; exit 127";

    private final String program;
    private final String command;

    /** @param rsh a command line for sh, to which the host and the command are added as two words */
    public RemoteShell(@Nullable String rsh, Path linkproof, Variables variables) {
        if (rsh != null && rsh.isBlank()) {
            throw new Refusal("--rsh is empty. Give a command that takes HOST COMMAND, such as 'ssh -p 2222'.");
        }
        program = rsh == null ? SSH : rsh.strip();
        Stream<String> run = Stream.of("sh", "-c", FIND_AND_RUN, linkproof.toString());
        command = "exec env "
                + Stream.concat(passedOn(variables.values()), run)
                        .map(RemoteShell::quoted)
                        .collect(Collectors.joining(" "));
    }

    /** It ignores the signals that stop a run. If Ctrl-C ended it before the coordinator knew, its host would be blamed. */
    Process start(String host) throws IOException {
        String script = "trap '' INT TERM HUP; exec " + program + " \"$@\"";
        return new ProcessBuilder(List.of("/bin/sh", "-c", script, "--rsh", host, command)).start();
    }

    String name() {
        return program.equals(SSH) ? "ssh" : "the remote shell";
    }

    /** What chooses and tunes UCX, as srun would pass it on. */
    private static Stream<String> passedOn(Map<String, String> variables) {
        return new TreeMap<>(variables)
                .entrySet().stream()
                        .filter(variable -> variable.getKey().matches("UCX_\\w+|LINKPROOF_UCX"))
                        .map(variable -> variable.getKey() + "=" + variable.getValue());
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}

package linkproof.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Installation;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** The build's entry point for the man page and the shell completion, which thus cannot differ from {@code --help}. */
public final class Manual {
    private static final String CLOSING = """
            .SH ENVIRONMENT
            .TP
            .B LINKPROOF_TOKEN
            The ranks' shared secret, where the launcher has no private channel.
            .TP
            .B LINKPROOF_UCX
            The prefix of a UCX to use in place of the installed one.
            .TP
            .B LINKPROOF_JAVA_OPTIONS
            Options for every JVM that linkproof starts.
            .SH FILES
            .TP
            .B ~/.linkproof\\-token
            The secret that stands in for LINKPROOF_TOKEN under Slurm and torchrun. It is made on first use.
            .SH EXAMPLES
            .nf
            salloc \\-\\-exclusive \\-\\-nodes=128 srun \\-\\-ntasks\\-per\\-node=1 linkproof bringup
            mpirun \\-N 1 linkproof bringup
            linkproof bringup \\-\\-hosts \\(aqnode[001\\-128]\\(aq
            .fi
            .SH SEE ALSO
            The docs folder of the installation.
            """;

    private Manual() {}

    /** Prints {@code man} or {@code completion}. */
    public static void main(String[] args) throws IOException {
        Locale.setDefault(Locale.ROOT);
        CommandLine command = Main.commandLine();
        System.out.print(args[0].equals("man") ? page(command.getCommandSpec()) : completion(command));
    }

    /** A preset stands where a command does, so picocli's script is wrapped in one that offers those too. */
    private static String completion(CommandLine command) throws IOException {
        return AutoComplete.bash("linkproof", command) + """

                function _complete_linkproof_presets() {
                  _complete_linkproof "$@"
                  if [[ $COMP_CWORD -eq 1 ]]; then
                    COMPREPLY+=($(compgen -W "%s" -- "${COMP_WORDS[1]}"))
                  fi
                }
                complete -F _complete_linkproof_presets -o default linkproof
                """.formatted(shippedPresets());
    }

    private static String shippedPresets() throws IOException {
        try (Stream<Path> files = Files.list(Installation.home().resolve("presets"))) {
            return files.map(file -> file.getFileName().toString().replaceFirst("\\.toml$", ""))
                    .sorted()
                    .collect(Collectors.joining(" "));
        }
    }

    private static String page(CommandSpec root) {
        return ".TH LINKPROOF 1 \"\" \"linkproof " + Installation.version() + "\"\n"
                + ".SH NAME\nlinkproof \\- validate the network of a cluster\n"
                + ".SH SYNOPSIS\n.nf\n" + text(root.usageMessage().customSynopsis()) + ".fi\n"
                + ".SH DESCRIPTION\n" + text(root.usageMessage().description())
                + ".SH OPTIONS\n" + arguments(root)
                + ".SH COMMANDS\n" + commands(root)
                + ".SH EXIT STATUS\n" + statuses(root.usageMessage().exitCodeList())
                + CLOSING;
    }

    private static String commands(CommandSpec parent) {
        return parent.subcommands().values().stream()
                .map(CommandLine::getCommandSpec)
                .filter(command -> !command.usageMessage().hidden())
                .map(command -> ".SS " + command.qualifiedName() + "\n"
                        + text(command.usageMessage().description()) + arguments(command) + commands(command))
                .collect(Collectors.joining());
    }

    private static String arguments(CommandSpec command) {
        return command.args().stream()
                .filter(argument -> !argument.hidden())
                .sorted((one, other) -> Boolean.compare(one.isOption(), other.isOption()))
                .map(argument -> entry(heading(argument), argument.description()))
                .collect(Collectors.joining());
    }

    private static String heading(ArgSpec argument) {
        if (!(argument instanceof OptionSpec option)) {
            return argument.paramLabel();
        }
        String names = String.join(", ", option.names());
        return option.negatable()
                ? names.replace("--", "--[no-]")
                : option.arity().max() == 0 ? names : names + " " + option.paramLabel();
    }

    private static String statuses(Map<String, String> meanings) {
        return meanings.entrySet().stream()
                .map(status -> entry(status.getKey(), status.getValue()))
                .collect(Collectors.joining());
    }

    private static String entry(String heading, String... description) {
        return ".TP\n.B\n" + text(heading) + text(description);
    }

    /** picocli's format strings as lines in which roff finds no request. */
    private static String text(String... formats) {
        return String.join("\n", formats)
                .replace("%n", "\n")
                .replace("%%", "%")
                .lines()
                .filter(line -> !line.isBlank())
                .map(line -> "\\&" + line.strip().replace("\\", "\\e").replace("-", "\\-") + "\n")
                .collect(Collectors.joining());
    }
}

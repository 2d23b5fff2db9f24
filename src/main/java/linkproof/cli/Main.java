package linkproof.cli;

import java.util.Locale;
import linkproof.Refusal;
import linkproof.launch.LocalRanks;
import linkproof.launch.RemoteShell;
import linkproof.preset.Nearest;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point. It turns every way of ending into a message and an exit status. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        Locale.setDefault(Locale.ROOT);
        Signals.install();
        // Unlike exit, halt also works once a signal has begun the shutdown.
        Runtime.getRuntime().halt(run(args));
    }

    private static int run(String[] args) {
        try {
            return switch (args.length == 1 ? args[0] : "") {
                case LocalRanks.AGENT_ARGUMENT -> Ranks.serveParent();
                case RemoteShell.AGENT_ARGUMENT -> {
                    System.out.print(RemoteShell.GREETING);
                    System.out.flush();
                    yield Ranks.serveParent();
                }
                default -> commandLine().execute(args);
            };
        } catch (RuntimeException | Error e) {
            return explain(e);
        }
    }

    static CommandLine commandLine() {
        return new CommandLine(new RunCommand())
                .setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(28)
                .setParameterExceptionHandler((e, _) -> explainUsage(e))
                .setExecutionExceptionHandler((e, _, _) -> explain(e));
    }

    private static int explainUsage(ParameterException e) {
        String suggestion = e instanceof UnmatchedArgumentException unknown && unknown.isUnknownOption()
                ? " Did you mean "
                        + Nearest.to(
                                unknown.getUnmatched().getFirst().replaceFirst("=.*", ""),
                                e.getCommandLine().getCommandSpec().optionsMap().keySet())
                        + "?"
                : "";
        Terminal.complain(String.valueOf(e.getMessage()).replaceFirst("\\.?$", ".") + suggestion + "\n`"
                + e.getCommandLine().getCommandSpec().qualifiedName() + " --help` lists the options.");
        return ExitStatus.REFUSED;
    }

    private static int explain(Throwable cause) {
        if (cause instanceof Refusal refusal) {
            Terminal.complain(refusal.getMessage());
            return ExitStatus.REFUSED;
        }
        Terminal.complain("Internal error. Please report it, with what follows.");
        cause.printStackTrace(System.err);
        return ExitStatus.INCOMPLETE;
    }
}

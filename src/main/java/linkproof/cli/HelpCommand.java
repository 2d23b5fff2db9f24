package linkproof.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import linkproof.Refusal;
import linkproof.preset.Preset;
import linkproof.preset.Presets;
import linkproof.report.Columns;
import linkproof.report.Printable;
import linkproof.verdict.Verdict;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code linkproof help}: what a command or a preset does, and its options. */
@Command(
        name = "help",
        description = "Show what a preset or a command does, and its options.",
        mixinStandardHelpOptions = true,
        versionProvider = RunCommand.Version.class)
final class HelpCommand implements Callable<Integer> {
    @Parameters(paramLabel = "PRESET|COMMAND", description = "As in bringup, report or history prune.")
    private List<String> words = new ArrayList<>();

    @Override
    public Integer call() {
        CommandLine root = Main.commandLine();
        if (words.size() == 1 && !root.getSubcommands().containsKey(words.getFirst())) {
            return explain(words.getFirst(), root);
        }
        CommandLine command = root;
        for (String word : words) {
            command = command.getSubcommands().get(word);
            if (command == null) {
                throw new Refusal("There is no command `linkproof " + String.join(" ", words)
                        + "`. `linkproof help` lists the commands.");
            }
        }
        return ExitStatus.of(Verdict.PASS, Terminal.print(command::usage));
    }

    private static int explain(String name, CommandLine run) {
        Preset preset = Presets.of(System.getenv()).read(name);
        Columns stages = new Columns("Stage", "Pattern", "Measures");
        preset.stages()
                .forEach(stage -> stages.row(
                        stage.name(),
                        stage.pattern().toString(),
                        stage.measure().toString()));
        return ExitStatus.of(Verdict.PASS, Terminal.show(out -> {
            out.println(Printable.of(preset.name() + ": " + preset.description()));
            out.println();
            stages.print(out);
            out.println();
            out.println(Printable.of(
                    "`linkproof presets " + name + "` prints its settings, which beat the defaults below."));
            out.println();
            run.getUsageMessage().lines().forEach(out::println);
        }));
    }
}

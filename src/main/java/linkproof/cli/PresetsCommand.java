package linkproof.cli;

import java.util.concurrent.Callable;
import linkproof.Refusal;
import linkproof.preset.Presets;
import linkproof.report.Columns;
import linkproof.report.Printable;
import linkproof.verdict.Verdict;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code linkproof presets}: the presets there are. */
@Command(
        name = "presets",
        description = "List the presets, or print one.",
        mixinStandardHelpOptions = true,
        versionProvider = RunCommand.Version.class)
final class PresetsCommand implements Callable<Integer> {
    @Parameters(arity = "0..1", paramLabel = "NAME", description = "The preset to print.")
    private @Nullable String name;

    @Override
    public Integer call() {
        Presets presets = Presets.of(System.getenv());
        if (name != null) {
            var _ = presets.read(name);
            String text = presets.text(name);
            return ExitStatus.of(
                    Verdict.PASS,
                    Terminal.print(out ->
                            text.lines().forEach(line -> out.println(Printable.of(line.replace('\t', ' '))))));
        }
        Columns list = new Columns("Preset", "Description").endingInProse();
        presets.names().forEach(each -> list.row(each, description(presets, each)));
        return ExitStatus.of(Verdict.PASS, Terminal.show(list::print));
    }

    /** One broken file of the site's does not hide the rest. */
    private static String description(Presets presets, String name) {
        try {
            return presets.read(name).description();
        } catch (Refusal refusal) {
            return "Cannot be used: " + refusal.getMessage();
        }
    }
}

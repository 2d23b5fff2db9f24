package linkproof.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.Callable;
import linkproof.preset.Presets;
import linkproof.record.Verdict;
import linkproof.report.Columns;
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
    public Integer call() throws IOException {
        if (name != null) {
            var _ = Presets.load(name);
            String text = Files.readString(Presets.file(name));
            return ExitStatus.of(Verdict.PASS, Terminal.print(out -> out.print(text)));
        }
        Columns list = new Columns("Preset", "Description");
        Presets.names()
                .forEach(shipped -> list.row(shipped, Presets.load(shipped).description()));
        return ExitStatus.of(Verdict.PASS, Terminal.print(list::print));
    }
}

package linkproof.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import linkproof.record.RecordReader;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code linkproof report}: a run again, from its record. */
@Command(
        name = "report",
        description = "Show a run record again, and exit as the run did.",
        mixinStandardHelpOptions = true,
        versionProvider = RunCommand.Version.class,
        sortOptions = false)
final class ReportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RECORD", description = "A file that --record wrote.")
    private Path record = Path.of("");

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    public Integer call() {
        return output.show(() -> RecordReader.read(record));
    }
}

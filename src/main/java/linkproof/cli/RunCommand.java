package linkproof.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.control.Coordinator;
import linkproof.control.UcxInUse;
import linkproof.launch.Launch;
import linkproof.preset.Preset;
import linkproof.preset.Settings;
import linkproof.preset.TransferBench;
import linkproof.record.RunRecord;
import linkproof.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code linkproof PRESET}: a run. */
@Command(
        name = "linkproof",
        customSynopsis = {"linkproof PRESET|FILE.toml [SIZE] [OPTIONS]", "       linkproof COMMAND [OPTIONS]"},
        description = "Measures the NIC pairs of a cluster through UCX, and names the broken part.%n",
        mixinStandardHelpOptions = true,
        versionProvider = RunCommand.Version.class,
        sortOptions = false,
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {
            "0:Every planned transfer was measured and passed.",
            "1:The fabric failed the check.",
            "2:Refused before measuring: usage, a bad file, a failed precondition.",
            "3:Incomplete: interrupted, coordinator lost, output not written, or an internal error."
        })
final class RunCommand implements Callable<Integer> {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"linkproof " + Installation.version(), UcxInUse.describe()};
        }
    }

    @Mixin
    private PresetOptions presetOptions = new PresetOptions();

    @Mixin
    private RankOptions ranks = new RankOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private HistoryOptions history = new HistoryOptions();

    @Option(names = "--record", paramLabel = "FILE", description = "Write the run record as results arrive.")
    private @Nullable Path record;

    @Option(names = "--resume", paramLabel = "RECORD", description = "Measure what a record lacks, and add it there.")
    private @Nullable Path resume;

    @Option(names = "--quiet", negatable = true, description = "Show no progress.")
    private boolean quiet;

    @Spec
    void addSettings(CommandSpec command) {
        presetOptions.addTo(command);
    }

    @Override
    public Integer call() {
        if (ranks.coordinates()) {
            output.prepare();
        }
        Settings flags = presetOptions.flags();
        Preset preset = preset(flags);
        Launch launch = ranks.launch(preset.settings()).orElseThrow(() -> new Refusal(RankOptions.NOWHERE));
        return switch (launch) {
            case Launch.Serving rank -> Ranks.serve(rank, flags);
            case Launch.Coordinating all -> {
                preset.check(all.ranks());
                yield Ranks.coordinate(all, preset.settings(), coordinator -> run(preset, coordinator));
            }
        };
    }

    private int run(Preset asked, Coordinator coordinator) {
        Journal journal = new Journal(record, resume, quiet);
        Preset preset =
                journal.resumption().map(resumed -> resumed.continued(asked)).orElse(asked);
        UnaryOperator<RunRecord> judged = history.prepare(preset.settings());
        RunRecord run = new Run(preset, preset.topology(), journal.resumption(), coordinator, journal).execute();
        coordinator.dismiss(null);
        journal.flush();
        return output.show(journal.end(judged.apply(run)));
    }

    private Preset preset(Settings flags) {
        Preset named = presetOptions.named();
        Settings implied = ranks.implied(named.settings().overriddenBy(flags));
        TransferBench environment = presetOptions.environment(named, implied);
        if (ranks.coordinates()) {
            output.defaultTo(environment::takeFormat);
            environment.warnings().forEach(Terminal::complain);
        }
        return presetOptions.resolve(named, environment, implied);
    }
}

package linkproof.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.control.Coordinator;
import linkproof.fabric.Topology;
import linkproof.launch.Launch;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Presets;
import linkproof.preset.Settings;
import linkproof.record.RunRecord;
import linkproof.run.Run;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code linkproof PRESET}: a run. */
@Command(
        name = "linkproof",
        customSynopsis = {"linkproof PRESET|FILE.toml [SIZE] [OPTIONS]", "       linkproof COMMAND [OPTIONS]"},
        description = "Measures the NIC pairs of a cluster through UCX, and names the broken part.%n",
        subcommands = {PresetsCommand.class, NicsCommand.class, ReportCommand.class},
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
            return new String[] {"linkproof " + Installation.version()};
        }
    }

    private final SettingOptions settingOptions = new SettingOptions(Keys.all());

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "PRESET",
            description = "What to run, such as nicp2p or bringup.")
    private @Nullable String presetName;

    @Parameters(index = "1", arity = "0..1", paramLabel = "SIZE", description = "Bytes per message, as --size.")
    private @Nullable String size;

    @Mixin
    private RankOptions ranks = new RankOptions();

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Option(names = "--record", paramLabel = "FILE", description = "Write the run record as results arrive.")
    private @Nullable Path record;

    @Option(names = "--resume", paramLabel = "RECORD", description = "Measure what a record lacks, and add it there.")
    private @Nullable Path resume;

    @Option(names = "--quiet", negatable = true, description = "Show no progress.")
    private boolean quiet;

    @Spec
    void addSettings(CommandSpec command) {
        settingOptions.addTo(command);
    }

    @Override
    public Integer call() {
        if (ranks.coordinates()) {
            output.prepare();
        }
        Settings flags = flags();
        Preset named = preset().overriddenBy(flags);
        Preset preset = named.overriddenBy(ranks.implied(named.settings()));
        Launch launch = ranks.launch(preset.settings()).orElseThrow(() -> new Refusal(RankOptions.NOWHERE));
        return switch (launch) {
            case Launch.Serving rank ->
                Ranks.serve(rank.join(), flags.find(Keys.NICS).orElse(List.of()), Terminal::complain);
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
        Topology topology = preset.settings()
                .find(Keys.TOPOLOGY)
                .map(Path::of)
                .map(Topology::read)
                .orElse(Topology.UNKNOWN);
        RunRecord run = new Run(preset, topology, journal.resumption(), coordinator, journal).execute();
        coordinator.dismiss(null);
        return output.show(journal.end(run));
    }

    private Preset preset() {
        if (presetName == null) {
            throw new Refusal("Name a preset, as in `linkproof nicp2p --local 3`. `linkproof --help` says more.");
        }
        return Presets.load(presetName);
    }

    private Settings flags() {
        Map<String, String> typed = settingOptions.typed();
        if (size != null && typed.putIfAbsent(Keys.SIZE.key(), size) != null) {
            throw new Refusal("The size is given twice, as SIZE and as --size. Give one of them.");
        }
        return Settings.of(typed, "--");
    }
}

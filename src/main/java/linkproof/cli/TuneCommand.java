package linkproof.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import linkproof.Refusal;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.control.RunLog;
import linkproof.launch.Launch;
import linkproof.preset.Keys;
import linkproof.preset.Setting;
import linkproof.preset.Settings;
import linkproof.preset.Trait;
import linkproof.run.Trials;
import linkproof.tuning.Merge;
import linkproof.tuning.TableReader;
import linkproof.tuning.TableWriter;
import linkproof.tuning.TuningTable;
import linkproof.verdict.Verdict;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code linkproof tune}: a tuning table, from measurements or from other tables. */
@Command(
        name = "tune",
        description = {
            "Measure the window, flush interval and paths on the first NICs of two ranks, and print a table for --tuning.",
            "It tries writes and reads of " + TuneCommand.SIZES + " bytes for " + TuneCommand.DURATION
                    + " each. An option that names a setting holds it there."
        },
        mixinStandardHelpOptions = true,
        versionProvider = RunCommand.Version.class,
        sortOptions = false)
final class TuneCommand implements Callable<Integer> {
    static final String SIZES = "8,1K,64K,1M,16M";
    static final String DURATION = "50ms";

    private static final int USUAL_REPEATS = 16;
    private static final int FEWEST_REPEATS = 3;
    private static final int MOST_REPEATS = 1000;

    private final SettingOptions settingOptions = new SettingOptions(Keys.marked(Trait.Mark.FOR_TUNE).stream()
            .map(TuneCommand::withOwnFallback)
            .toList());

    @Mixin
    private RankOptions ranks = new RankOptions();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            description = "How often to measure each candidate. Default: " + USUAL_REPEATS + ".")
    private int repeats = USUAL_REPEATS;

    @Option(
            names = "--merge",
            arity = "1..*",
            paramLabel = "FILE",
            description = "Measure nothing, and combine these tables.")
    private List<Path> tables = new ArrayList<>();

    @Option(names = "--quiet", negatable = true, description = "Show no progress.")
    private boolean quiet;

    private CommandSpec command = CommandSpec.create();

    @Spec
    void addSettings(CommandSpec spec) {
        command = spec;
        settingOptions.addTo(spec);
    }

    @Override
    public Integer call() {
        return tables.isEmpty() ? measure() : merge();
    }

    private int merge() {
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            if (!Set.of("--merge", "--quiet").contains(option.longestName())) {
                throw new Refusal("--merge measures nothing, so it has no use for " + option.longestName()
                        + ". Leave one of them out.");
            }
        }
        return print(Merge.of(tables.stream().map(TableReader::read).distinct().toList(), Terminal::complain));
    }

    private static Setting<?> withOwnFallback(Setting<?> setting) {
        if (setting.equals(Keys.OP)) {
            return setting.withFallback(null);
        }
        return setting.equals(Keys.DURATION) ? setting.withFallback(DURATION) : setting;
    }

    private int measure() {
        if (repeats < FEWEST_REPEATS || repeats > MOST_REPEATS) {
            throw new Refusal("--repeats takes a number from " + FEWEST_REPEATS + " to " + MOST_REPEATS + ", not "
                    + repeats + ".");
        }
        Settings flags = settingOptions.settings();
        Settings settings = Settings.NONE
                .with(Keys.SIZES, SIZES)
                .with(Keys.DURATION, DURATION)
                .overriddenBy(flags)
                .overriddenBy(ranks.implied(flags));
        return switch (ranks.launch(settings).orElseThrow(() -> new Refusal(RankOptions.NOWHERE))) {
            case Launch.Serving rank -> Ranks.serve(rank, flags);
            case Launch.Coordinating all ->
                Ranks.coordinate(
                        all, settings, RunLog.NONE, coordinator -> measure(coordinator, all.ranks(), settings));
        };
    }

    private int measure(Coordinator coordinator, int rankCount, Settings settings) {
        if (rankCount != 2) {
            throw new Refusal("tune measures one pair, so it takes 2 ranks, not " + rankCount
                    + ". Start one on each of two healthy nodes.");
        }
        try {
            return print(showingProgress(new Trials(settings, repeats), coordinator));
        } catch (Trials.Unhealthy e) {
            Terminal.complain(e.getMessage() + "\nNo table was made. Tune on a pair that passes `linkproof nicp2p`.");
            return Verdict.FAIL.exitStatus();
        } catch (Trials.Unfinished e) {
            Terminal.complain(e.getMessage() + "\nNo table was made.");
            return ExitStatus.INCOMPLETE;
        } catch (Interruption e) {
            Terminal.complain("Interrupted. No table was made.");
            return ExitStatus.INCOMPLETE;
        }
    }

    private TuningTable showingProgress(Trials trials, Coordinator coordinator) {
        Journal journal = new Journal(Optional.empty(), Optional.empty(), quiet);
        try {
            return trials.measure(coordinator, journal);
        } finally {
            journal.endProgress();
        }
    }

    private static int print(TuningTable table) {
        return ExitStatus.of(Verdict.PASS, Terminal.print(out -> TableWriter.write(table, out)));
    }
}

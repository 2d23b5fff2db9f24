package linkproof.cli;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import linkproof.EarlierFile;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.control.UcxInUse;
import linkproof.launch.Launch;
import linkproof.launch.LocalRanks;
import linkproof.launch.RemoteRanks;
import linkproof.preset.Preset;
import linkproof.preset.Settings;
import linkproof.preset.TransferBench;
import linkproof.record.Conclusion;
import linkproof.record.RecordReader;
import linkproof.record.RecordWriter;
import linkproof.record.RunRecord;
import linkproof.run.Resumption;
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
        commandListHeading = "%nCommands:%n",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:Every planned transfer was measured and passed.",
            "1:The fabric failed the check.",
            "2:Refused before measuring: usage, a bad file, a failed precondition.",
            "3:Incomplete: interrupted, coordinator lost, output not written, or an incident."
        })
final class RunCommand implements Callable<Integer> {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"linkproof " + Installation.version(), UcxInUse.describe()};
        }
    }

    /** How far apart the ranks of one job are taken to start, where one of them has only a refusal to wait for. */
    private static final Duration START_SPREAD = Duration.ofSeconds(3);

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

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "Write every rank's events, UCX's output and stack traces.")
    private @Nullable Path log;

    @Spec
    void addSettings(CommandSpec command) {
        presetOptions.addTo(command);
    }

    /** Every rank of a job gets the same flags, often for the same files, so only the coordinator touches them. */
    @Override
    public Integer call() {
        if (!ranks.coordinates()) {
            return serve();
        }
        try (OutputFiles files = takeFiles(record == null ? resume : record, log)) {
            output.check();
            return coordinate(files);
        }
    }

    /** Does for a command line that cannot be parsed what a refused run does. */
    void abandon() {
        if (ranks.coordinates()) {
            takeFiles(unlessAStream(record), unlessAStream(log)).close();
        } else {
            letTheCoordinatorRefuseFirst();
        }
    }

    /** Opening a pipe would wait for its reader. */
    private static @Nullable Path unlessAStream(@Nullable Path file) {
        return file == null || EarlierFile.isStream(file) ? null : file;
    }

    private OutputFiles takeFiles(@Nullable Path recordFile, @Nullable Path logFile) {
        OutputFiles files = output.takeFiles();
        if (recordFile != null) {
            files.takeRecord(
                    recordFile, resume != null && (recordFile.equals(resume) || NamedFiles.same(recordFile, resume)));
        }
        if (logFile != null) {
            files.takeLog(logFile, resume != null);
        }
        files.clearReportsNow();
        return files;
    }

    private int serve() {
        Settings flags;
        Launch launch;
        try {
            flags = presetOptions.flags();
            launch = launch(preset(flags));
        } catch (Refusal refusal) {
            letTheCoordinatorRefuseFirst();
            throw refusal;
        }
        return Ranks.serve((Launch.Serving) launch, flags);
    }

    /** A launcher may kill all ranks as soon as one exits with an error, which would leave the earlier results in place. */
    private void letTheCoordinatorRefuseFirst() {
        if (record != null || log != null || output.namesFiles()) {
            LockSupport.parkNanos(START_SPREAD.toNanos());
        }
    }

    private Launch launch(Preset preset) {
        return ranks.launch(preset.settings()).orElseThrow(() -> new Refusal(RankOptions.NOWHERE));
    }

    private int coordinate(OutputFiles files) {
        Preset preset = preset(presetOptions.flags());
        Launch.Coordinating all = (Launch.Coordinating) launch(preset);
        preset.check(all.ranks());
        Optional<Refusal> refusal = files.refusal();
        if (refusal.isPresent() && (all instanceof LocalRanks || all instanceof RemoteRanks)) {
            throw refusal.get();
        }
        return Ranks.coordinate(all, preset.settings(), files.log(), coordinator -> {
            if (refusal.isPresent()) {
                // Ranks that others have started hear of it only once they have joined.
                coordinator.startup().join(START_SPREAD, true);
                throw refusal.get();
            }
            return run(preset, coordinator, files);
        });
    }

    private int run(Preset asked, Coordinator coordinator, OutputFiles files) {
        Optional<RunRecord> earlier = files.record()
                .flatMap(RecordWriter::resumed)
                .or(() -> Optional.ofNullable(resume).map(RecordReader::read));
        Optional<Resumption> resumption = earlier.map(Resumption::new);
        Journal journal = new Journal(files.record(), earlier, quiet);
        Preset preset = resumption.map(resumed -> resumed.continued(asked)).orElse(asked);
        UnaryOperator<RunRecord> judged;
        try {
            judged = history.prepare(preset.settings());
        } catch (Refusal refusal) {
            throw Signals.received() ? new Interruption() : refusal;
        }
        RunRecord measured = new Run(preset, preset.topology(), resumption, coordinator, journal).execute();
        coordinator.dismiss(null);
        journal.flush();
        RunRecord stored = judge(measured, judged, coordinator);
        Stream.ofNullable(stored.conclusion().stopped()).forEach(coordinator.log()::note);
        coordinator.log().note("The verdict is " + stored.conclusion().verdict() + ".");
        RunRecord run = journal.end(stored);
        Conclusion last = run.conclusion().incomplete("An internal error cost the run its reports.");
        try {
            last = output.show(run, files).conclusion();
        } finally {
            journal.conclude(last);
            if (!last.equals(stored.conclusion())) {
                history.amend(new RunRecord(run.header(), run.results(), last));
            }
        }
        return last.verdict().exitStatus();
    }

    private static RunRecord judge(RunRecord run, UnaryOperator<RunRecord> byItsHistory, Coordinator coordinator) {
        try {
            return byItsHistory.apply(run);
        } catch (RuntimeException | Error e) {
            String error = coordinator.internalError("kept the run from its history", e);
            return new RunRecord(
                    run.header(), run.results(), run.conclusion().unjudged(error, coordinator.incidents()));
        }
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

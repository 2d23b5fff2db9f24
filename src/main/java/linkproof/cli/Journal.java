package linkproof.cli;

import java.util.Optional;
import linkproof.record.Conclusion;
import linkproof.record.RecordWriter;
import linkproof.record.RunRecord;
import linkproof.report.Progress;
import linkproof.result.Header;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.run.Observer;
import org.jspecify.annotations.Nullable;

/** Follows a live run into its record file and its progress display. */
final class Journal implements Observer {
    private final Optional<RecordWriter> writer;
    private final Optional<RunRecord> resumed;
    private final Optional<Progress> progress;
    private @Nullable Conclusion recorded;

    /** @param resumed the run that this one completes, in the same file or in another */
    Journal(Optional<RecordWriter> writer, Optional<RunRecord> resumed, boolean quiet) {
        this.writer = writer;
        this.resumed = resumed;
        progress = quiet
                ? Optional.empty()
                : Optional.of(new Progress(System.err, Terminal.errorsGoToAScreen(), System::nanoTime));
    }

    @Override
    public void began(Header header) {
        writer.ifPresent(file -> {
            Optional<RunRecord> there =
                    file.resumed().filter(run -> run.header().equals(header));
            if (there.isPresent()) {
                recorded = there.get().conclusion();
            } else {
                file.write(header);
                resumed.ifPresent(run -> run.results().forEach(file::write));
                file.flush();
            }
        });
    }

    @Override
    public void warning(String message) {
        Terminal.complain(message);
    }

    @Override
    public void series(String name, long steps) {
        progress.ifPresent(display -> display.begin(name, steps));
    }

    @Override
    public void stepEnded() {
        flush();
        progress.ifPresent(Progress::advance);
    }

    @Override
    public void result(Result result) {
        recorded = null;
        writer.ifPresent(file -> file.write(result));
    }

    @Override
    public void interval(Interval interval) {
        writer.ifPresent(file -> file.write(interval));
    }

    /** Whatever ends the process after this, the record holds all the rows so far. */
    void flush() {
        writer.ifPresent(RecordWriter::flush);
    }

    void endProgress() {
        progress.ifPresent(Progress::end);
    }

    /** Writes the closing line. A run whose record could not be written keeps its results, but cannot pass. */
    RunRecord end(RunRecord run) {
        endProgress();
        conclude(run.conclusion());
        Optional<String> failure = writer.flatMap(RecordWriter::failure);
        failure.ifPresent(Terminal::complain);
        return failure.map(why -> new RunRecord(
                        run.header(), run.results(), run.conclusion().incomplete(why)))
                .orElse(run);
    }

    /** Makes this the closing line, unless it already is. */
    void conclude(Conclusion conclusion) {
        if (!conclusion.equals(recorded)) {
            writer.ifPresent(file -> file.write(conclusion));
            recorded = conclusion;
        }
    }
}

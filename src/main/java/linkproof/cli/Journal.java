package linkproof.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import linkproof.record.Header;
import linkproof.record.Interval;
import linkproof.record.RecordReader;
import linkproof.record.RecordWriter;
import linkproof.record.Result;
import linkproof.record.RunRecord;
import linkproof.report.Progress;
import linkproof.run.Observer;
import linkproof.run.Resumption;
import org.jspecify.annotations.Nullable;

/** Follows a live run into its record file and its progress display. */
final class Journal implements Observer {
    private final @Nullable Path recordFile;
    private final @Nullable Path resumedFile;
    private final Optional<Resumption> resumption;
    private final Optional<Progress> progress;
    private Optional<RecordWriter> writer = Optional.empty();

    Journal(@Nullable Path recordFile, @Nullable Path resumedFile, boolean quiet) {
        this.recordFile = recordFile;
        this.resumedFile = resumedFile;
        resumption = Optional.ofNullable(resumedFile).map(RecordReader::read).map(Resumption::new);
        progress = quiet
                ? Optional.empty()
                : Optional.of(new Progress(System.err, Terminal.errorsGoToAScreen(), System::nanoTime));
    }

    Optional<Resumption> resumption() {
        return resumption;
    }

    /** The file is opened only now, so that a refused run leaves an earlier record as it was. */
    @Override
    public void began(Header header) {
        if (resumedFile != null && (recordFile == null || isSameFile(recordFile, resumedFile))) {
            writer = Optional.of(RecordWriter.append(resumedFile));
        } else if (recordFile != null) {
            RecordWriter fresh = RecordWriter.create(recordFile);
            fresh.write(header);
            resumption.ifPresent(resumed -> resumed.earlier().results().forEach(fresh::write));
            fresh.flush();
            writer = Optional.of(fresh);
        }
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

    /** Closes the record. A run whose record could not be written keeps its results, but cannot pass. */
    RunRecord end(RunRecord run) {
        endProgress();
        writer.ifPresent(file -> {
            file.write(run.conclusion());
            file.close();
        });
        Optional<String> failure = writer.flatMap(RecordWriter::failure);
        failure.ifPresent(Terminal::complain);
        return failure.map(why -> new RunRecord(
                        run.header(), run.results(), run.conclusion().incomplete(why)))
                .orElse(run);
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return false;
        }
    }
}

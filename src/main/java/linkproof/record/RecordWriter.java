package linkproof.record;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import linkproof.EarlierFile;
import linkproof.Json;
import linkproof.Refusal;
import linkproof.result.Header;
import linkproof.result.Interval;
import linkproof.result.Result;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run record. Results reach the file by the next {@link #flush}, and other lines at once.
 *
 * <p>It has a plain file to itself until it is closed, and refuses one that another writer has.
 *
 * <p>A full disk must not cost the run its report, so no write throws: the first failure is kept and ends the writing,
 * which leaves any torn line last. Any thread may call any method, and {@link #close} may be called twice.
 */
public final class RecordWriter implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final ObjectWriter LINES =
            Json.MAPPER.writer().withRootValueSeparator("").without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    private interface Writing {
        void run() throws IOException;
    }

    private final Path file;
    private final OutputStream out;
    private final JsonGenerator json;
    private @Nullable RunRecord resumed;
    private @Nullable String failure;

    /** Where the next line goes, if that is not the file's end: over a torn line, or over this writer's closing line. */
    private @Nullable Long nextLineAt;

    RecordWriter(Path file, OutputStream out) throws IOException {
        this.file = file;
        this.out = out;
        json = LINES.createGenerator(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Takes a file for a new record. What it held gives up the name now, and is kept until the new record is whole. */
    public static RecordWriter create(Path file) {
        try {
            if (EarlierFile.isStream(file)) {
                return new RecordWriter(file, new FileOutputStream(file.toFile()));
            }
            RecordFile plain = new RecordFile(file);
            RecordWriter writer = new RecordWriter(file, plain);
            if (!plain.setAside()) {
                writer.withdraw(plain);
            }
            return writer;
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** A record that cannot be renamed keeps its rows until the new header is written, but no longer passes. */
    private void withdraw(RecordFile plain) throws IOException {
        try {
            write(continueIn(plain).conclusion().incomplete("A later run was started with this file as its --record."));
        } catch (Refusal _) {
            // It is no record, so it passes nothing as it is.
            nextLineAt = 0L;
        }
    }

    /** Continues a record after its last whole line. The file stays as it is until something is written. */
    public static RecordWriter append(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new Refusal("Cannot resume the run record " + file + ": there is no such plain file. "
                    + "Name a file that --record wrote.");
        }
        try {
            RecordFile plain = new RecordFile(file);
            RecordWriter writer = new RecordWriter(file, plain);
            try {
                writer.resumed = writer.continueIn(plain);
                return writer;
            } catch (Refusal | IOException e) {
                plain.close();
                throw e;
            }
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private RunRecord continueIn(RecordFile plain) throws IOException {
        RecordReader.Content content = RecordReader.read(file, plain.fromTheStart());
        nextLineAt = content.intactBytes();
        return content.run();
    }

    /** The run that {@link #append} found. Reading the file in any other way would give up its lock. */
    public Optional<RunRecord> resumed() {
        return Optional.ofNullable(resumed);
    }

    /** Starts the record, in place of any that it was continuing. */
    public void write(Header header) {
        attempt(() -> {
            if (out instanceof RecordFile plain) {
                var _ = plain.setAside();
                nextLineAt = 0L;
            }
        });
        writeLine(header);
        flush();
    }

    public void write(Result result) {
        writeLine(result);
    }

    public void write(Interval interval) {
        writeLine(Map.of(RecordReader.INTERVAL, interval));
        flush();
    }

    /** Takes the place of one that was written just before. If it cannot be written whole, the record has none. */
    public synchronized void write(Conclusion conclusion) {
        flush();
        attempt(() -> {
            if (out instanceof RecordFile plain) {
                conclude(plain, conclusion);
            } else {
                put(conclusion);
                json.flush();
            }
        });
    }

    private void conclude(RecordFile plain, Conclusion conclusion) throws IOException {
        moveToNextLine();
        long start = plain.length();
        try {
            put(conclusion);
            json.flush();
            plain.sync();
        } catch (IOException e) {
            plain.cutTo(start);
            throw e;
        }
        nextLineAt = start;
        plain.dropEarlierRecord();
    }

    public void flush() {
        attempt(json::flush);
    }

    /** A sentence that says why the record is incomplete. Ask after the closing line: NFS reports a full disk only then. */
    public synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    /** What had the name before, while it is kept. */
    public synchronized Optional<EarlierFile> earlierFile() {
        return out instanceof RecordFile plain ? plain.earlier() : Optional.empty();
    }

    @Override
    public synchronized void close() {
        flush();
        try {
            out.close();
        } catch (IOException e) {
            failed(e);
        }
    }

    private void writeLine(Object line) {
        attempt(() -> {
            moveToNextLine();
            put(line);
        });
    }

    private void moveToNextLine() throws IOException {
        if (nextLineAt != null && out instanceof RecordFile plain) {
            plain.cutTo(nextLineAt);
            nextLineAt = null;
        }
    }

    private void put(Object line) throws IOException {
        LINES.writeValue(json, line);
        json.writeRaw('\n');
    }

    private synchronized void attempt(Writing writing) {
        if (failure == null) {
            try {
                writing.run();
            } catch (IOException e) {
                failed(e);
            }
        }
    }

    private void failed(IOException cause) {
        if (failure == null) {
            failure = "The run record " + file + " is incomplete: " + cause.getMessage() + ".";
        }
    }

    private static Refusal unwritable(IOException cause) {
        return new Refusal(
                "Cannot write the run record " + cause.getMessage() + ". Name a file that you may write.", cause);
    }
}

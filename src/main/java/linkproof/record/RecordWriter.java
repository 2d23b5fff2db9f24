package linkproof.record;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import linkproof.Json;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Writes a run record. Results reach the file by the next {@link #flush}, and other lines at once.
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
    private @Nullable String failure;

    RecordWriter(Path file, OutputStream out) throws IOException {
        this.file = file;
        this.out = out;
        json = LINES.createGenerator(new BufferedOutputStream(out, BUFFER_BYTES));
    }

    /** Starts a record, in place of whatever the file held. */
    public static RecordWriter create(Path file) {
        try {
            return new RecordWriter(file, new FileOutputStream(file.toFile()));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    /** Continues a record after its last whole line. A file that is no record is refused untouched. */
    public static RecordWriter append(Path file) {
        long intactBytes = RecordReader.intactBytes(file);
        try (RandomAccessFile record = new RandomAccessFile(file.toFile(), "rw")) {
            record.setLength(intactBytes);
            record.seek(intactBytes - 1);
            if (record.read() != '\n') {
                record.write('\n');
            }
            return new RecordWriter(file, new FileOutputStream(file.toFile(), true));
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    public void write(Header header) {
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

    public void write(Conclusion conclusion) {
        writeLine(conclusion);
        flush();
    }

    public void flush() {
        attempt(json::flush);
    }

    /** A sentence that says why the record is incomplete. Ask after closing: NFS reports a full disk only then. */
    public synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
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
            LINES.writeValue(json, line);
            json.writeRaw('\n');
        });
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

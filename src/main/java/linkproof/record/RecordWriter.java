package linkproof.record;

import static java.nio.charset.StandardCharsets.UTF_8;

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
 * Writes a run record a line at a time, unbuffered, so that a killed run leaves all that it had measured.
 *
 * <p>A full disk must not cost the run its report, so no write throws: the first failure is kept and ends the writing,
 * which leaves any torn line last. Any thread may call any method, and {@link #close} may be called twice.
 */
public final class RecordWriter implements AutoCloseable {
    private final Path file;
    private final OutputStream out;
    private @Nullable String failure;

    RecordWriter(Path file, OutputStream out) {
        this.file = file;
        this.out = out;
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
    }

    public void write(Result result) {
        writeLine(result);
    }

    public void write(Interval interval) {
        writeLine(Map.of(RecordReader.INTERVAL, interval));
    }

    public void write(Conclusion conclusion) {
        writeLine(conclusion);
    }

    /** A sentence that says why the record is incomplete. Ask after closing: NFS reports a full disk only then. */
    public synchronized Optional<String> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public synchronized void close() {
        try {
            out.close();
        } catch (IOException e) {
            failed(e);
        }
    }

    private synchronized void writeLine(Object line) {
        if (failure == null) {
            try {
                out.write((Json.MAPPER.writeValueAsString(line) + "\n").getBytes(UTF_8));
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

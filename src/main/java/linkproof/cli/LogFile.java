package linkproof.cli;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Optional;
import linkproof.EarlierFile;
import linkproof.control.RunLog;

/** The file of {@code --log}. */
final class LogFile implements AutoCloseable {
    private static final long MOST_BYTES = 64 << 20;

    private final Path file;
    private final OutputStream out;
    private final RunLog log;

    /** @param resumed whether the run completes another, whose log is then worth keeping */
    LogFile(Path file, boolean resumed) throws IOException {
        this.file = file;
        // Unlike a channel, this stream survives an interrupt. A stream such as /dev/stderr has other writers.
        out = new FileOutputStream(file.toFile(), resumed || EarlierFile.isStream(file));
        log = new RunLog(
                out, System.getenv().getOrDefault("LINKPROOF_TOKEN", "").strip(), MOST_BYTES);
    }

    RunLog log() {
        return log;
    }

    /** A sentence, if some of the log is lost. */
    Optional<String> failure() {
        return log.failure().map(e -> "The log " + file + " could not be written (" + e.getMessage() + ").");
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            Terminal.complain("The log " + file + " could not be closed (" + e.getMessage() + ").");
        }
    }
}

package linkproof.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;
import linkproof.EarlierFile;
import linkproof.Refusal;
import linkproof.record.RunRecord;
import org.jspecify.annotations.Nullable;

/** A report in a file. It is written beside the file and renamed, so a reader sees the old one or the new, whole. */
public final class ReportFile {
    private final Path name;
    private final Format format;
    private @Nullable EarlierFile earlier;
    private boolean current;

    private ReportFile(Path name, Format format) {
        this.name = name;
        this.format = format;
    }

    /** Refuses a file of no known format, or one that cannot be written. An earlier report stays as it is. */
    public static ReportFile checked(Path name) {
        ReportFile file = new ReportFile(name, Format.of(name));
        try {
            Path draft = draftOf(file.target());
            new FileOutputStream(draft.toFile()).close();
            Files.delete(draft);
        } catch (IOException e) {
            throw new Refusal(
                    "The report " + name + " cannot be written: " + reason(e)
                            + ". Name a file in a folder that exists and in which you may create files.",
                    e);
        }
        return file;
    }

    /** The exception's message is a sentence for the user. */
    public void write(RunRecord record, View view) throws IOException {
        current = false;
        try {
            Path target = target();
            Path draft = draftOf(target);
            try {
                fill(draft, record, view);
                if (Files.exists(target)) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                } else if (earlier != null) {
                    earlier.passModeTo(draft);
                }
                Files.move(draft, target, ATOMIC_MOVE);
                current = true;
                if (earlier != null && earlier.discard()) {
                    earlier = null;
                }
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new IOException("The report " + name + " could not be written: " + reason(e) + ".", e);
        }
    }

    /** Whether the file holds what {@link #write} was last given. */
    public boolean isCurrent() {
        return current;
    }

    /** Metrics are read at all times and carry their run's date, so the old ones should stay while a run measures. */
    public boolean isScraped() {
        return format == Format.PROMETHEUS;
    }

    /** Takes the name from the report that has it, which is kept until a new one is written. */
    public void setAside() throws IOException {
        if (Files.isRegularFile(name) && Files.size(name) > 0) {
            earlier = EarlierFile.setAside(name);
        }
    }

    public Optional<EarlierFile> earlierFile() {
        return Optional.ofNullable(earlier);
    }

    private Path target() throws IOException {
        Path target = EarlierFile.place(name);
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new IOException("it is not a plain file");
        }
        if (Files.exists(target) && !Files.isWritable(target)) {
            throw new IOException("it is read-only");
        }
        return target;
    }

    private void fill(Path draft, RunRecord record, View view) throws IOException {
        try (FileOutputStream file = new FileOutputStream(draft.toFile())) {
            PrintWriter out = new PrintWriter(file, false, UTF_8);
            format.write(record, view, out);
            if (out.checkError()) {
                throw new IOException("a write failed, as on a full disk");
            }
            file.getFD().sync();
        }
    }

    /** Not named *.prom, which the node exporter would read half written. */
    private static Path draftOf(Path target) {
        return target.resolveSibling(".linkproof-" + UUID.randomUUID() + ".tmp");
    }

    /** The system's words, without the name of the draft that comes before them. */
    private static String reason(IOException failure) {
        return String.valueOf(failure.getMessage()).replaceFirst("^.*\\.tmp \\((.*)\\)$", "$1");
    }
}

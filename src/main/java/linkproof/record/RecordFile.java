package linkproof.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import linkproof.EarlierFile;
import linkproof.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * A plain file that one run has locked for its record. Closing any descriptor of a file gives up the process's lock on
 * it, so all reading and writing goes through this one.
 */
final class RecordFile extends OutputStream {
    /** Beyond any record's end, so that the lock stops no reader where locks are mandatory, as on SMB. */
    private static final long LOCKED_BYTE = Integer.MAX_VALUE * 1024L * 1024;

    private static final String START_OF_A_RECORD = "{\"format\":";

    private final Path name;
    private final List<RandomAccessFile> held = new ArrayList<>();
    private boolean made;
    private @Nullable EarlierFile earlier;
    private boolean earlierIsARecord;

    /** Opens or makes the file, and changes nothing in it. Refuses one that another run has. */
    RecordFile(Path name) throws IOException {
        this.name = name;
        take();
    }

    private void take() throws IOException {
        boolean missing = !Files.exists(name);
        RandomAccessFile opened = new RandomAccessFile(name.toFile(), "rw");
        // A run that is refused removes the file that it made, which this one may have opened just before.
        if (isTaken(opened) || !Files.exists(name)) {
            opened.close();
            throw new Refusal("Another run is writing the run record " + name
                    + ". Wait for it to end, or give this run a --record of its own.");
        }
        held.add(opened);
        made = missing;
    }

    private static boolean isTaken(RandomAccessFile file) {
        try {
            return file.getChannel().tryLock(LOCKED_BYTE, 1, false) == null;
        } catch (OverlappingFileLockException _) {
            return true;
        } catch (IOException _) {
            // A file system without locks, such as Lustre without flock, can still hold a record.
            return false;
        }
    }

    /**
     * Moves what the file holds out of the way, and goes on with an empty file of the same mode. Returns false if it
     * cannot be renamed, as in a folder that is not the user's.
     */
    boolean setAside() throws IOException {
        if (length() == 0) {
            return true;
        }
        earlierIsARecord =
                new String(fromTheStart().readNBytes(START_OF_A_RECORD.length()), UTF_8).equals(START_OF_A_RECORD);
        EarlierFile moved;
        try {
            moved = EarlierFile.setAside(name);
        } catch (IOException _) {
            return false;
        }
        earlier = moved;
        take();
        moved.passModeTo(name);
        return true;
    }

    /** A whole record takes the place of an earlier record, but not of some other file that had its name. */
    void dropEarlierRecord() {
        if (earlier != null && earlierIsARecord && earlier.discard()) {
            earlier = null;
        }
    }

    Optional<EarlierFile> earlier() {
        return Optional.ofNullable(earlier);
    }

    /** The caller must not close it. */
    InputStream fromTheStart() throws IOException {
        file().seek(0);
        return new FileInputStream(file().getFD());
    }

    long length() throws IOException {
        return file().length();
    }

    /** Keeps so many bytes, and goes on from there on a new line. */
    void cutTo(long length) throws IOException {
        file().setLength(length);
        file().seek(Math.max(0, length - 1));
        if (length > 0 && file().read() != '\n') {
            write('\n');
        }
    }

    /** NFS reports a full disk only now. */
    void sync() throws IOException {
        file().getFD().sync();
    }

    @Override
    public void write(int oneByte) throws IOException {
        file().write(oneByte);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        file().write(bytes, offset, length);
    }

    /** Removes a file that it made and that is still empty. */
    @Override
    public void close() throws IOException {
        if (made) {
            made = false;
            if (length() == 0) {
                Files.deleteIfExists(EarlierFile.place(name));
            }
        }
        for (RandomAccessFile file : held) {
            file.close();
        }
    }

    private RandomAccessFile file() {
        return held.getLast();
    }
}

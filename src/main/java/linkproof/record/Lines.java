package linkproof.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The lines of a stream that are not blank. They stay bytes, since a line can be torn inside a character. */
final class Lines {
    /** Several times the header of 8,192 nodes with 8 NICs each. */
    private static final int LONGEST_MEBIBYTES = 128;

    private static final int BATCH_BYTES = 1 << 20;

    /** @param end the offset in the stream just past this line and its line break */
    @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
    record RecordLine(long number, long end, byte[] bytes) {}

    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int filled;
    private long number;
    private long offset;

    Lines(InputStream in) {
        this.in = in;
    }

    @Nullable
    RecordLine next() throws IOException {
        while (hasMore()) {
            number++;
            byte[] bytes = throughLineBreak();
            offset += bytes.length;
            if (!isBlank(bytes)) {
                return new RecordLine(number, offset, bytes);
            }
        }
        return null;
    }

    /** So many lines, or fewer at the end or where they are long. */
    List<RecordLine> next(int most) throws IOException {
        List<RecordLine> lines = new ArrayList<>();
        long from = offset;
        while (lines.size() < most && offset - from < BATCH_BYTES && hasMore()) {
            Optional.ofNullable(next()).ifPresent(lines::add);
        }
        return lines;
    }

    private byte[] throughLineBreak() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream(0);
        boolean ended = false;
        while (!ended && hasMore()) {
            int end = position;
            while (end < filled && buffer[end] != '\n') {
                end++;
            }
            ended = end < filled;
            int length = end - position + (ended ? 1 : 0);
            if (line.size() + length > LONGEST_MEBIBYTES << 20) {
                throw new IOException("line " + number + " is longer than " + LONGEST_MEBIBYTES + " MiB");
            }
            line.write(buffer, position, length);
            position += length;
        }
        return line.toByteArray();
    }

    private boolean hasMore() throws IOException {
        if (position == filled) {
            position = 0;
            filled = Math.max(0, in.read(buffer));
        }
        return position < filled;
    }

    private static boolean isBlank(byte[] line) {
        boolean byteOrderMark =
                line.length >= 3 && line[0] == (byte) 0xEF && line[1] == (byte) 0xBB && line[2] == (byte) 0xBF;
        for (int i = byteOrderMark ? 3 : 0; i < line.length; i++) {
            if (!Character.isWhitespace(line[i])) {
                return false;
            }
        }
        return true;
    }
}

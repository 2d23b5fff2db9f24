package linkproof.record;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** The lines of a stream that are not blank. They stay bytes, since a line can be torn inside a character. */
final class Lines {
    /** Several times the header of 8,192 nodes with 8 NICs each. */
    private static final int LONGEST_MEBIBYTES = 128;

    /** @param end the offset in the stream just past this line and its line break */
    @SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
    record Line(long number, long end, byte[] bytes) {}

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
    Line next() throws IOException {
        while (hasMore()) {
            number++;
            byte[] bytes = throughLineBreak();
            offset += bytes.length;
            if (!isBlank(bytes)) {
                return new Line(number, offset, bytes);
            }
        }
        return null;
    }

    private byte[] throughLineBreak() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        boolean ended = false;
        while (!ended && hasMore()) {
            int start = position;
            while (!ended && position < filled) {
                ended = buffer[position++] == '\n';
            }
            if (line.size() + position - start > LONGEST_MEBIBYTES << 20) {
                throw new IOException("line " + number + " is longer than " + LONGEST_MEBIBYTES + " MiB");
            }
            line.write(buffer, start, position - start);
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

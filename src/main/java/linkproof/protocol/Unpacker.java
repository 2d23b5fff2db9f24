package linkproof.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;

/** Reads what a {@link Packer} wrote. No claim in the bytes can make it allocate much more than their number. */
final class Unpacker {
    private static final int DEEPEST_NESTING = 4;

    private final byte[] bytes;
    private int position;
    private int depth;

    Unpacker(byte[] bytes) {
        this.bytes = bytes;
    }

    long whole() throws IOException {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE && position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw damaged();
    }

    int below(int bound) throws IOException {
        long number = whole();
        if (number < 0 || number >= bound) {
            throw damaged();
        }
        return (int) number;
    }

    /** The number of things that follow, each of which takes a byte at least. */
    int count() throws IOException {
        int count = below(bytes.length);
        if (count > bytes.length - position) {
            throw damaged();
        }
        return count;
    }

    String text() throws IOException {
        int length = count();
        position += length;
        return new String(bytes, position - length, length, UTF_8);
    }

    Object nested(Codec.Reader reader) throws IOException, ReflectiveOperationException {
        if (++depth > DEEPEST_NESTING) {
            throw damaged();
        }
        Object value = reader.read(this);
        depth--;
        return value;
    }

    void requireEnd() throws IOException {
        if (position < bytes.length) {
            throw damaged();
        }
    }

    static IOException damaged() {
        return new IOException("a frame is damaged");
    }
}

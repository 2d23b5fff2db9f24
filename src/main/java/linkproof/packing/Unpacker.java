package linkproof.packing;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Reads what a {@link Packer} wrote. No claim in the bytes can make a reader allocate much more than their number. */
public final class Unpacker {
    /** The bytes are not what the reader expects. */
    public static final class Damaged extends RuntimeException {}

    private static final int DEEPEST_NESTING = 4;

    private final byte[] bytes;
    private int position;
    private int depth;

    public Unpacker(byte[] bytes, int from) {
        this.bytes = bytes;
        position = from;
    }

    public long whole() {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE && position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            number |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw new Damaged();
    }

    public int below(int bound) {
        long number = whole();
        require(number >= 0 && number < bound);
        return (int) number;
    }

    /** The number of things that follow, each of which takes a byte at least. */
    public int count() {
        int count = below(bytes.length);
        require(count <= bytes.length - position);
        return count;
    }

    public String text() {
        int length = count();
        position += length;
        return new String(bytes, position - length, length, UTF_8);
    }

    /** Begins a value that may hold others of its kind, until {@link #ascend}. */
    public void descend() {
        require(++depth <= DEEPEST_NESTING);
    }

    public void ascend() {
        depth--;
    }

    public int position() {
        return position;
    }

    public static void require(boolean holds) {
        if (!holds) {
            throw new Damaged();
        }
    }
}

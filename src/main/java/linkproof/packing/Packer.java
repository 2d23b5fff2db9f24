package linkproof.packing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes numbers and text into a growing array. A number takes seven bits a byte, the lowest first. */
public final class Packer {
    private static final int LONGEST_NUMBER_BYTES = 10;

    private byte[] bytes;
    private int length;

    /** @param reserved the bytes to leave free at the start */
    public Packer(int reserved, int capacity) {
        bytes = new byte[capacity];
        length = reserved;
    }

    public void whole(long number) {
        makeRoom(LONGEST_NUMBER_BYTES);
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    public void text(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        whole(encoded.length);
        makeRoom(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        length += encoded.length;
    }

    /** All that was written, in the packer's own array. */
    public ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes, 0, length);
    }

    private void makeRoom(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}

package linkproof.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A frame while it is being written. A number takes seven bits a byte, the lowest first. */
final class Packer {
    private static final int LONGEST_NUMBER_BYTES = 10;

    private byte[] bytes = new byte[1024];
    private int length = Integer.BYTES;

    void whole(long number) {
        makeRoom(LONGEST_NUMBER_BYTES);
        long rest = number;
        for (; (rest & ~0x7F) != 0; rest >>>= 7) {
            bytes[length++] = (byte) (rest | 0x80);
        }
        bytes[length++] = (byte) rest;
    }

    void text(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        whole(encoded.length);
        makeRoom(encoded.length);
        System.arraycopy(encoded, 0, bytes, length, encoded.length);
        length += encoded.length;
    }

    /** All that was written, behind its length. */
    ByteBuffer frame() {
        return ByteBuffer.wrap(bytes, 0, length).putInt(0, length - Integer.BYTES);
    }

    private void makeRoom(int more) {
        if (length + more > bytes.length) {
            bytes = Arrays.copyOf(bytes, 2 * (length + more));
        }
    }
}

package linkproof.glue;

import java.nio.ByteBuffer;

/** JUCX takes and gives addresses and keys only as direct buffers. */
final class Buffers {
    private Buffers() {}

    static ByteBuffer direct(byte[] bytes) {
        return ByteBuffer.allocateDirect(bytes.length).put(bytes).flip();
    }

    static byte[] bytes(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }
}

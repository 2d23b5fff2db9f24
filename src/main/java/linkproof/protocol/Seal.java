package linkproof.protocol;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts and signs the frames of one connection with AES-GCM. Each direction has its own key, and its nonces are a
 * count that never travels, so a frame that is changed, repeated, dropped or sent back cannot be opened.
 *
 * <p>On the wire are the length of the rest, a tag for that length, and the sealed body. Without the first tag, a
 * length that was raised would keep the reader waiting, and the peer would be taken for dead.
 */
public final class Seal implements Framing {
    /** What arrived is not what the peer sent next. */
    static final class Broken extends IOException {
        private Broken(AEADBadTagException cause) {
            super("a frame was changed, repeated or dropped on its way", cause);
        }
    }

    private static final int TAG_BYTES = 16;
    private static final int NONCE_BYTES = 12;
    static final int HEADER_BYTES = Integer.BYTES + TAG_BYTES;

    private final CipherStream sending;
    private final CipherStream receiving;

    private static final class CipherStream {
        private final int mode;
        private final SecretKeySpec key;
        private final Cipher cipher;
        private long uses;

        CipherStream(int mode, byte[] key) throws GeneralSecurityException {
            this.mode = mode;
            this.key = new SecretKeySpec(key, "AES");
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
        }

        Cipher next() throws GeneralSecurityException {
            byte[] nonce = ByteBuffer.allocate(NONCE_BYTES).putLong(uses++).array();
            cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
            return cipher;
        }
    }

    /** The keys have 32 bytes each, and must never serve another connection. The peer has them the other way round. */
    public Seal(byte[] sendingKey, byte[] receivingKey) {
        try {
            sending = new CipherStream(Cipher.ENCRYPT_MODE, sendingKey);
            receiving = new CipherStream(Cipher.DECRYPT_MODE, receivingKey);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has AES-GCM", e);
        }
    }

    @Override
    public ByteBuffer wrap(ByteBuffer frame) {
        int bodyBytes = frame.limit() - Integer.BYTES;
        byte[] sealed = new byte[HEADER_BYTES + bodyBytes + TAG_BYTES];
        ByteBuffer.wrap(sealed).putInt(sealed.length - Integer.BYTES);
        try {
            Cipher ofTheLength = sending.next();
            ofTheLength.updateAAD(sealed, 0, Integer.BYTES);
            ofTheLength.doFinal(sealed, Integer.BYTES);
            sending.next().doFinal(frame.array(), frame.arrayOffset() + Integer.BYTES, bodyBytes, sealed, HEADER_BYTES);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A frame could not be sealed", e);
        }
        return ByteBuffer.wrap(sealed);
    }

    @Override
    public int headerBytes() {
        return HEADER_BYTES;
    }

    @Override
    public byte[] room(byte[] header) throws IOException {
        var _ = open(header, Integer.BYTES);
        return new byte[Frames.checked(ByteBuffer.wrap(header).getInt() - 2 * TAG_BYTES) + TAG_BYTES];
    }

    @Override
    public Optional<Message> message(byte[] body) throws IOException {
        return Frames.message(open(body, 0));
    }

    private byte[] open(byte[] sealed, int bytesInClear) throws Broken {
        try {
            Cipher cipher = receiving.next();
            cipher.updateAAD(sealed, 0, bytesInClear);
            return cipher.doFinal(sealed, bytesInClear, sealed.length - bytesInClear);
        } catch (AEADBadTagException e) {
            throw new Broken(e);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A frame could not be opened", e);
        }
    }
}

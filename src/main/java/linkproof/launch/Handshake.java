package linkproof.launch;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.Function;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The first bytes on a control connection. Each side proves that it holds the job's token, by a MAC over both sides'
 * nonces, and the token itself never travels. The rank proves first, so a stranger gets nothing to guess against.
 */
final class Handshake {
    /** What a rank says that it is. */
    record Claim(int rank, int ranks) {}

    /** The coordinator's answer to a claim. */
    enum Answer {
        ADMITTED(0),
        WRONG_TOKEN(1),
        OTHER_RANK_COUNT(2),
        RANK_TAKEN(3),
        TOO_LATE(4);

        private final byte code;

        Answer(int code) {
            this.code = (byte) code;
        }
    }

    private static final byte[] GREETING = "linkproof 1\n".getBytes(StandardCharsets.US_ASCII);
    private static final String ALGORITHM = "HmacSHA256";
    private static final int NONCE_BYTES = 32;
    private static final int MAC_BYTES = 32;
    private static final byte FROM_RANK = -1;

    private final SecretKeySpec token;
    private final SecureRandom random = new SecureRandom();

    Handshake(String token) {
        this.token = new SecretKeySpec(token.getBytes(StandardCharsets.UTF_8), ALGORITHM);
    }

    /** The coordinator's side. Only a claim that is proven reaches {@code decide}. */
    Answer examine(Socket socket, Function<Claim, Answer> decide) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        byte[] challenge = nonce();
        send(
                socket,
                ByteBuffer.allocate(GREETING.length + NONCE_BYTES).put(GREETING).put(challenge));
        expectGreeting(in);
        byte[] counter = read(in, NONCE_BYTES);
        Claim claim = new Claim(in.readInt(), in.readInt());
        boolean proven = MessageDigest.isEqual(read(in, MAC_BYTES), mac(FROM_RANK, challenge, counter, claim));
        Answer answer = proven ? decide.apply(claim) : Answer.WRONG_TOKEN;
        byte[] proof = proven ? mac(answer.code, challenge, counter, claim) : new byte[MAC_BYTES];
        send(socket, ByteBuffer.allocate(1 + MAC_BYTES).put(answer.code).put(proof));
        return answer;
    }

    /** A rank's side. An answer that is not proven counts as {@link Answer#WRONG_TOKEN}. */
    Answer present(Socket socket, Claim claim) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        expectGreeting(in);
        byte[] challenge = read(in, NONCE_BYTES);
        byte[] counter = nonce();
        send(
                socket,
                ByteBuffer.allocate(GREETING.length + NONCE_BYTES + 2 * Integer.BYTES + MAC_BYTES)
                        .put(GREETING)
                        .put(counter)
                        .putInt(claim.rank)
                        .putInt(claim.ranks)
                        .put(mac(FROM_RANK, challenge, counter, claim)));
        byte code = in.readByte();
        boolean proven = MessageDigest.isEqual(read(in, MAC_BYTES), mac(code, challenge, counter, claim));
        return Arrays.stream(Answer.values())
                .filter(answer -> proven && answer.code == code)
                .findAny()
                .orElse(Answer.WRONG_TOKEN);
    }

    private byte[] mac(byte purpose, byte[] challenge, byte[] counter, Claim claim) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(token);
            return mac.doFinal(ByteBuffer.allocate(1 + 2 * NONCE_BYTES + 2 * Integer.BYTES)
                    .put(purpose)
                    .put(challenge)
                    .put(counter)
                    .putInt(claim.rank)
                    .putInt(claim.ranks)
                    .array());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    private byte[] nonce() {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        return nonce;
    }

    private static void expectGreeting(DataInputStream in) throws IOException {
        if (!Arrays.equals(read(in, GREETING.length), GREETING)) {
            throw new IOException("it does not speak linkproof's protocol");
        }
    }

    private static byte[] read(DataInputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        in.readFully(bytes);
        return bytes;
    }

    private static void send(Socket socket, ByteBuffer bytes) throws IOException {
        Channels.newChannel(socket.getOutputStream()).write(bytes.flip());
    }
}

package linkproof.launch;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import linkproof.protocol.Seal;

/**
 * The first bytes on a control connection. Each side proves that it holds the job's token, by a MAC over both sides'
 * nonces, and the token itself never travels. The rank proves first, so a stranger gets nothing to guess against. The keys that seal the rest of the connection come from the same MAC.
 */
final class Handshake {
    /** What a rank says that it is. */
    record Claim(int rank, int ranks) {}

    /** The coordinator's answer to a claim. */
    enum Admission {
        ADMITTED(0),
        WRONG_TOKEN(1),
        OTHER_RANK_COUNT(2),
        RANK_TAKEN(3),
        TOO_LATE(4);

        private final byte code;

        Admission(int code) {
            this.code = (byte) code;
        }
    }

    /** How a handshake ended. The seal is of use only to a rank that was admitted. */
    record Reply(Admission answer, Claim claim, Seal seal) {}

    /** The coordinator's judgement of a claim. */
    interface Judge {
        Admission decide(Claim claim) throws IOException;
    }

    private static final byte[] GREETING = "linkproof 2\n".getBytes(StandardCharsets.US_ASCII);
    private static final int NONCE_BYTES = 32;
    private static final int MAC_BYTES = 32;
    /** What a MAC is for, beside the codes of the answers. */
    private static final byte FROM_RANK = -1;

    private static final byte KEY_OF_THE_RANK = -2;
    private static final byte KEY_OF_THE_COORDINATOR = -3;

    private final Token token;
    private final int job;
    private final SecureRandom random = new SecureRandom();

    /** @param jobId lets a rank tell another job's coordinator, which it passes by, from its own with another token */
    Handshake(Token token, String jobId) {
        this.token = token;
        this.job = jobId.hashCode();
    }

    /** The coordinator's side. Only a claim that is proven reaches the judge. */
    Reply examine(Socket socket, Judge judge) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        byte[] challenge = nonce();
        send(
                socket,
                ByteBuffer.allocate(GREETING.length + Integer.BYTES + NONCE_BYTES)
                        .put(GREETING)
                        .putInt(job)
                        .put(challenge));
        expectGreeting(in);
        byte[] counter = read(in, NONCE_BYTES);
        Claim claim = new Claim(in.readInt(), in.readInt());
        boolean proven = MessageDigest.isEqual(read(in, MAC_BYTES), mac(FROM_RANK, challenge, counter, claim));
        Admission answer = proven ? judge.decide(claim) : Admission.WRONG_TOKEN;
        byte[] proof = proven ? mac(answer.code, challenge, counter, claim) : new byte[MAC_BYTES];
        send(socket, ByteBuffer.allocate(1 + MAC_BYTES).put(answer.code).put(proof));
        return new Reply(
                answer,
                claim,
                new Seal(
                        mac(KEY_OF_THE_COORDINATOR, challenge, counter, claim),
                        mac(KEY_OF_THE_RANK, challenge, counter, claim)));
    }

    /** The start of a rank's side, in which it sends nothing. */
    byte[] awaitChallenge(Socket socket) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        expectGreeting(in);
        if (in.readInt() != job) {
            throw new IOException("the coordinator there belongs to another job");
        }
        return read(in, NONCE_BYTES);
    }

    /** The rest of a rank's side. An answer that is not proven counts as {@link Admission#WRONG_TOKEN}. */
    Reply present(Socket socket, byte[] challenge, Claim claim) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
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
        Admission answer = Arrays.stream(Admission.values())
                .filter(known -> proven && known.code == code)
                .findAny()
                .orElse(Admission.WRONG_TOKEN);
        return new Reply(
                answer,
                claim,
                new Seal(
                        mac(KEY_OF_THE_RANK, challenge, counter, claim),
                        mac(KEY_OF_THE_COORDINATOR, challenge, counter, claim)));
    }

    private byte[] mac(byte purpose, byte[] challenge, byte[] counter, Claim claim) {
        return token.sign(ByteBuffer.allocate(1 + 2 * NONCE_BYTES + 2 * Integer.BYTES)
                .put(purpose)
                .put(challenge)
                .put(counter)
                .putInt(claim.rank)
                .putInt(claim.ranks)
                .array());
    }

    private byte[] nonce() {
        byte[] nonce = new byte[NONCE_BYTES];
        random.nextBytes(nonce);
        return nonce;
    }

    private static void expectGreeting(DataInputStream in) throws IOException {
        if (!Arrays.equals(read(in, GREETING.length), GREETING)) {
            throw new IOException("it is not linkproof, or is another version");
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

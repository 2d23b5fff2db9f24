package linkproof.launch;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import linkproof.Refusal;

/** The secret that the ranks of a job share. */
record Token(String secret) {
    static final String VARIABLE = "LINKPROOF_TOKEN";
    static final String FILE = ".linkproof-token";

    /** For ranks that share no home folder. PMI-1 needs only an inherited socket, and no library in the image. */
    static final String WITHOUT_HOME = "Give every rank the same secret in " + VARIABLE + ", or under Slurm add "
            + "--mpi=pmi2 to srun. A container can also mount the home folder, as with --container-mount-home.";

    private static final String ALGORITHM = "HmacSHA256";
    private static final int RANDOM_BYTES = 32;
    private static final int LARGEST_FILE_BYTES = 4096;
    private static final Set<PosixFilePermission> PRIVATE = PosixFilePermissions.fromString("rwx------");
    private static final String OR_VARIABLE = "give every rank the same secret in " + VARIABLE + ".";

    static Token random() {
        byte[] bytes = new byte[RANDOM_BYTES];
        new SecureRandom().nextBytes(bytes);
        return new Token(HexFormat.of().formatHex(bytes));
    }

    static Optional<Token> inVariable(Variables variables) {
        return variables.find(VARIABLE).map(Token::new);
    }

    static Token required(Variables variables) {
        return inVariable(variables)
                .orElseThrow(() -> new Refusal(VARIABLE + " is not set. Give every rank the same secret in it, "
                        + "such as the output of `openssl rand -hex 16`."));
    }

    /** The user's lasting secret, made on first use. Nodes that share the home folder all read the same. */
    static Token inHome(Variables variables) {
        Path file = Path.of(variables.find("HOME").orElseGet(() -> System.getProperty("user.home")), FILE);
        try {
            if (!Files.exists(file)) {
                create(file);
            }
            if (!PRIVATE.containsAll(Files.getPosixFilePermissions(file))) {
                throw new Refusal("Other users have access to " + file + ", which holds the ranks' secret. "
                        + "Delete it and a new one is made, or " + OR_VARIABLE);
            }
            String secret = Files.size(file) > LARGEST_FILE_BYTES ? "" : Files.readString(file);
            if (secret.isBlank()) {
                throw new Refusal(file + " holds no secret. Delete it and a new one is made, or " + OR_VARIABLE);
            }
            return new Token(secret.strip());
        } catch (IOException e) {
            throw new Refusal(
                    "The launcher offers no private channel that works, and the ranks' secret cannot be kept in " + file
                            + " (" + e + ").\n" + WITHOUT_HOME,
                    e);
        }
    }

    /** A token for one job, from which this one cannot be worked out. */
    Token forJob(String jobId) {
        return new Token(HexFormat.of().formatHex(sign(jobId.getBytes(StandardCharsets.UTF_8))));
    }

    byte[] sign(byte[] message) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.getBytes(StandardCharsets.UTF_8), ALGORITHM));
            return mac.doFinal(message);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("every JDK has " + ALGORITHM, e);
        }
    }

    /** All ranks may try at once. A link appears whole, and for only one of them, on NFS too. */
    private static void create(Path file) throws IOException {
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), FILE, null);
        try {
            Files.createLink(file, Files.writeString(draft, random().secret + "\n"));
        } catch (FileAlreadyExistsException e) {
            // Another rank's is as good.
        } finally {
            Files.delete(draft);
        }
    }

    @Override
    public String toString() {
        return "(a secret)";
    }
}

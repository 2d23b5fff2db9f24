package linkproof.engine;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import linkproof.Installation;
import linkproof.glue.Ucx;
import linkproof.glue.UcxException;

/** A process that loads UCX, and prints a line about it for {@code --version}. */
public final class VersionMain {
    private VersionMain() {}

    public static void main(String[] args) throws IOException {
        try {
            String version = Ucx.load(Installation.home().resolve("lib"));
            System.out.println("UCX " + version + " (" + loadedFile() + ")");
        } catch (UcxException e) {
            System.out.println("No UCX: " + e.getMessage());
        }
    }

    private static String loadedFile() throws IOException {
        return new String(Files.readAllBytes(Path.of("/proc/self/maps")), StandardCharsets.UTF_8)
                .lines()
                .filter(mapping -> mapping.contains("/" + Ucx.LIBRARY))
                .map(mapping -> mapping.substring(mapping.indexOf('/')))
                .findFirst()
                .orElse(Ucx.LIBRARY);
    }
}

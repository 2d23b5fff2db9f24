package linkproof;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Reads the files that users write: UTF-8, or UTF-16 with a byte-order mark, as PowerShell and spreadsheets save them. */
public final class TextFile {
    private TextFile() {}

    /** Empty for a file that is larger than the limit. */
    public static Optional<String> read(Path file, int mostBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                return Optional.empty();
            }
            // Either mark starts with a byte that UTF-8 never has. The decoder takes the byte order from it.
            boolean marked = bytes.length > 1 && (bytes[0] & 0xFE) == 0xFE;
            return Optional.of(new String(bytes, marked ? UTF_16 : UTF_8).replace("\uFEFF", ""));
        }
    }
}

package linkproof.preset;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.toml.TomlMapper;
import java.io.IOException;
import java.nio.file.Path;
import linkproof.Refusal;
import linkproof.TextFile;

/** Reads the TOML files that users write, however their editor saved them. */
public final class TomlFile {
    private static final int LARGEST_BYTES = 1 << 20;
    private static final TomlMapper MAPPER = new TomlMapper();

    private TomlFile() {}

    /** @param what the file is meant to be, such as "preset" */
    static String text(Path file, String what) {
        try {
            return TextFile.read(file, LARGEST_BYTES)
                    .orElseThrow(() -> new Refusal(file + " is larger than 1M, the limit for a " + what + "."))
                    .replaceAll("\r\n?", "\n");
        } catch (IOException e) {
            throw new Refusal(
                    "Cannot read the " + what + " " + file + " (" + e + "). Check the path and its permissions.", e);
        }
    }

    public static JsonNode parse(Path file, String what) {
        try {
            return MAPPER.readTree(text(file, what));
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : ", line " + e.getLocation().getLineNr() + ",";
            throw new Refusal(
                    file + line + " is not TOML: " + e.getOriginalMessage()
                            + ". Look there or just above, and mind that sizes and times need quotes, as in size = \"1M\".",
                    e);
        }
    }
}

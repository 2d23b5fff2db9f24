package linkproof.preset;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import linkproof.Installation;
import linkproof.Refusal;

/** Finds presets: a shipped one by its name, or any by the path of its file. */
public final class Presets {
    private static final String EXTENSION = ".toml";

    private Presets() {}

    public static List<String> names() {
        try (Stream<Path> files = Files.list(shipped())) {
            return files.map(Presets::nameOf).sorted().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path file(String nameOrPath) {
        String lowerCase = nameOrPath.toLowerCase(Locale.ROOT);
        if (lowerCase.endsWith(EXTENSION)) {
            if (!Files.exists(Path.of(nameOrPath))) {
                throw new Refusal("There is no preset file %s.".formatted(nameOrPath));
            }
            return Path.of(nameOrPath);
        }
        if (!names().contains(lowerCase)) {
            throw new Refusal("'%s' is neither a command nor a preset. The presets are %s; or give a FILE.toml."
                    .formatted(nameOrPath, String.join(", ", names())));
        }
        return shipped().resolve(lowerCase + EXTENSION);
    }

    public static Preset load(String nameOrPath) {
        Path file = file(nameOrPath);
        return new PresetFile(file).read(nameOf(file));
    }

    private static Path shipped() {
        return Installation.home().resolve("presets");
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("(?i)\\.toml$", "");
    }
}

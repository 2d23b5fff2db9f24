package linkproof.fabric;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A folder of sysfs or procfs, where any file may be missing, fail to read, or hold words in place of a number. */
record SysfsFolder(Path path) {
    SysfsFolder in(String child) {
        return new SysfsFolder(path.resolve(child));
    }

    String name() {
        return String.valueOf(path.getFileName());
    }

    boolean exists() {
        return Files.exists(path);
    }

    boolean has(String child) {
        return in(child).exists();
    }

    /** The names in this folder, in natural order. */
    List<String> list() {
        try (Stream<Path> children = Files.list(path)) {
            return children.map(child -> new SysfsFolder(child).name())
                    .sorted(NaturalOrder::compare)
                    .toList();
        } catch (IOException _) {
            return List.of();
        }
    }

    /** The folder that a link leads to. */
    Optional<SysfsFolder> follow(String link) {
        try {
            return Optional.of(new SysfsFolder(path.resolve(link).toRealPath()));
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** The text of a link that leads to no file, such as a namespace's. */
    Optional<String> linkText(String link) {
        try {
            return Optional.of(Files.readSymbolicLink(path.resolve(link)).toString());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    Optional<String> text(String file) {
        // One large read: a file under /proc/sys yields nothing after a short first one.
        try (InputStream in = Files.newInputStream(path.resolve(file))) {
            return Optional.of(new String(in.readAllBytes(), UTF_8).strip()).filter(text -> !text.isEmpty());
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    /** The first group of the first match in a file. */
    Optional<String> find(String file, Pattern pattern) {
        return text(file).map(pattern::matcher).filter(Matcher::find).map(match -> match.group(1));
    }

    /** A whole number. The kernel's -1 for "unknown" is none, and so is a saturated 64-bit counter. */
    Optional<Long> number(String file) {
        return text(file).flatMap(SysfsFolder::whole);
    }

    static Optional<Long> whole(String text) {
        try {
            return Optional.of(Long.parseLong(text)).filter(number -> number >= 0);
        } catch (NumberFormatException _) {
            return Optional.empty();
        }
    }
}

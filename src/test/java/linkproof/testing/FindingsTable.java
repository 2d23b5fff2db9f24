package linkproof.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The manual's table of findings. Every finding that a test brings about is looked up in it. */
public final class FindingsTable {
    private static final Pattern KIND_AND_CAUSE = Pattern.compile("`(\\w+:[\\w-]+)");
    private static final Pattern LISTED = listed();

    private FindingsTable() {}

    public static void requireListed(String id) {
        assertThat(id.split("/")[0]).as("a finding that docs/findings.md lists").matches(LISTED);
    }

    private static Pattern listed() {
        try {
            return Pattern.compile(Files.readAllLines(Path.of("docs/findings.md")).stream()
                    .filter(line -> line.startsWith("| `"))
                    .flatMap(row -> KIND_AND_CAUSE.matcher(row.split("\\|")[1]).results())
                    .map(id -> id.group(1)
                            .replace("KIND", "[a-z]+")
                            .replace("SYMPTOM", "(slow|lossy|unreachable|corrupt|wrong-path)"))
                    .collect(Collectors.joining("|")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;

/** The short run that these tests start in every way, on three nodes with two NICs, and what it must give. */
final class Nicp2p {
    static final List<String> OPTIONS = words("--duration 2ms --tolerance off --size 64K --format json --quiet");

    private Nicp2p() {}

    /** The command line with no rank flags, after the words of a launcher. */
    static List<String> under(String launcher, String... more) {
        return Stream.of(
                        words(launcher),
                        List.of(Linkproof.COMMAND.toString()),
                        words("nicp2p --transport tcp --nics nic0,nic1"),
                        OPTIONS,
                        List.of(more))
                .flatMap(List::stream)
                .toList();
    }

    static void assertAllPairsPassed(Outcome outcome) {
        List<String> expected = new ArrayList<>();
        for (int from = 0; from < 6; from++) {
            for (int to = 0; to < 6; to++) {
                if (from / 2 != to / 2) {
                    expected.add("node" + from / 2 + " nic" + from % 2 + " > node" + to / 2 + " nic" + to % 2);
                }
            }
        }
        assertThat(outcome.status()).as("%s", outcome).isZero();
        assertThat(passedPairs(outcome)).hasSize(24).containsExactlyInAnyOrderElementsOf(expected);
    }

    static List<String> passedPairs(Outcome outcome) {
        return outcome.json()
                .get("results")
                .valueStream()
                .filter(row -> row.get("status").asText().equals("ok"))
                .map(row -> end(row.get("src")) + " > " + end(row.get("dst")))
                .toList();
    }

    /** Writes a Bash script into the fabric's working directory, and returns its path. */
    static String script(TestFabric fabric, String name, String body) {
        try {
            Path file = Files.writeString(fabric.scratch().resolve(name), "#!/bin/bash\n" + body);
            return Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"))
                    .toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> words(String line) {
        return line.isEmpty() ? List.of() : List.of(line.split(" "));
    }

    private static String end(JsonNode end) {
        return end.get("host").asText() + " " + end.get("nic").asText();
    }
}

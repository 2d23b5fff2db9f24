package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import linkproof.testing.Linkproof;
import linkproof.testing.Running;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("timed")
class LocalCleanUpTest {
    @ParameterizedTest
    @CsvSource({"its end, 0", "Ctrl-C, 3", "a killed coordinator, 137"})
    void noProcessOrTemporaryFileIsLeftAfter(String ending, int status, @TempDir Path temporary, @TempDir Path kept) {
        Path record = kept.resolve("run.jsonl");
        var environment =
                Map.of("TMPDIR", temporary.toString(), "LINKPROOF_JAVA_OPTIONS", "-Djava.io.tmpdir=" + temporary);
        try (Running run = Linkproof.start(
                environment, "nicp2p", "--local", "3", "--duration", "400ms", "--record", record.toString())) {
            run.awaitLines(record, 2);
            assertThat(run.processes())
                    .as("a coordinator, and an agent and an engine for each rank")
                    .hasSize(7);
            if (status == 3) {
                run.signalGroup("INT");
            } else if (status == 137) {
                run.signal("KILL");
            }

            assertThat(run.await().status()).as("%s: %s", ending, run).isEqualTo(status);
            run.awaitNoProcesses();
            assertThat(temporary).isEmptyDirectory();
        }
    }
}

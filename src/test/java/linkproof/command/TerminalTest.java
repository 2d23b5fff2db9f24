package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkproof.simulation.Examples;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The built command in a pseudo-terminal. {@code -Dlinkproof.rewrite} writes the golden files afresh. */
class TerminalTest {
    private static final Path GOLDEN = Path.of("src/test/resources/linkproof/terminal");
    private static final String COLOUR = "\033\\[[\\d;]*m";

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource({
        "bringup, 2, 1, healthy",
        "bringup, 2, 1, faulty",
        "bringup, 5, 2, healthy",
        "bringup, 5, 2, faulty",
        "bringup, 512, 8, healthy",
        "bringup, 512, 8, faulty",
        "nicp2p, 3, 1, faulty",
        "ring, 5, 2, healthy"
    })
    void aRunLooksAsItsGoldenFilesDo(String preset, int nodes, int nics, String health) throws IOException {
        Path record = Examples.write(Examples.run(preset, nodes, nics, health.equals("faulty")), folder.resolve("run"));

        for (int columns : List.of(80, 200)) {
            String shown = inTerminal(columns, Map.of(), "report " + record).replaceAll(COLOUR, "");
            Path golden = GOLDEN.resolve("%s-%dx%d-%s-%d.txt".formatted(preset, nodes, nics, health, columns));
            if (Boolean.getBoolean("linkproof.rewrite")) {
                Files.writeString(golden, shown);
            }

            assertThat(shown).isEqualTo(Files.readString(golden));
            assertThat(shown.lines()).isNotEmpty().allMatch(line -> line.length() <= columns);
        }
    }

    @Test
    void colourIsForATerminalThatHasNotRefusedIt() {
        String report = "report " + Examples.write(Examples.run("bringup", 3, 1, true), folder.resolve("run"));

        assertThat(inTerminal(80, Map.of(), report)).containsPattern("Verdict: " + COLOUR + "FAIL");
        assertThat(inTerminal(80, Map.of("NO_COLOR", "1"), report))
                .contains("Verdict: FAIL")
                .doesNotContain("\033");
    }

    /** Open MPI puts each rank on a terminal of its own, even where its own output goes to a file. */
    @Test
    void aPipeAndARankOfOpenMpiKeepTheirColumnsWhateverTheWindow() {
        String report = "report " + Examples.write(Examples.run("bringup", 3, 1, true), folder.resolve("run"));
        String piped = inTerminal(80, Map.of("COLUMNS", "80"), report + " | cat");

        assertThat(piped)
                .containsPattern("Stage +From +NIC +To +NIC +GB/s +p50 +p99 +p99.9 +max +Status +Detail")
                .doesNotContain("\033");
        assertThat(inTerminal(80, Map.of("OMPI_COMM_WORLD_RANK", "0"), report)).isEqualTo(piped);
    }

    @Test
    void helpListsAndRefusalsFitTheWindow() {
        String shown = inTerminal(
                        80,
                        Map.of(),
                        "--help; \"$COMMAND\" presets; \"$COMMAND\" plan nightly --nodes 9; \"$COMMAND\" bringup")
                .replaceAll(COLOUR, "");

        assertThat(shown).contains("Exit status", "gpudirect", "Each transfer", "Say where the ranks are");
        assertThat(shown.lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void withAnotherFormatOnStandardOutputTheFindingsAndTheVerdictGoToStandardError() {
        Path record = Examples.write(Examples.run("nicp2p", 3, 1, true), folder.resolve("run"));

        Outcome outcome = Linkproof.run("report", record.toString(), "--format", "csv");

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out().lines()).hasSize(7);
        assertThat(outcome.err()).contains("nic node1 mlx5_0: slow sending").endsWith("Verdict: FAIL\n");
    }

    private static String inTerminal(int columns, Map<String, String> environment, String arguments) {
        return Linkproof.inShell(
                        environment,
                        "export COMMAND TERM=xterm; script -qec 'stty cols " + columns + " rows 50; \"$COMMAND\" "
                                + arguments + "' /dev/null </dev/null")
                .out()
                .replace("\r\n", "\n");
    }
}

package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One real run on loopback, through a script that stands in for ssh and does what the host's name says. */
class SetUpMistakesTest {
    private static final String TOKEN = "a-token-that-no-log-may-hold";

    @TempDir
    private static Path folder;

    private static Printed report;
    private static double wallSeconds;

    @BeforeAll
    static void run() throws IOException {
        Path rsh = Files.writeString(folder.resolve("rsh"), """
                case $1 in
                  denied) echo "$LINKPROOF_TOKEN: Permission denied (publickey)." >&2; exit 255 ;;
                  down) echo "ssh: connect to host down port 22: No route to host" >&2; exit 255 ;;
                  bare) echo "sh: linkproof: not found" >&2; exit 127 ;;
                  mute) echo '<linkproof agent>'; exit 1 ;;
                  garbled) printf '<linkproof agent>\\nnonsense'; exec cat 3>&1 >/dev/null ;;
                  typo) export UCX_TCP_TX_SEG_SIZE=banana ;;
                  nomethod) export UCX_ALLOC_PRIO=banana ;;
                esac
                exec sh -c "$2"
                """);
        long began = System.nanoTime();
        Outcome outcome = Linkproof.run(
                Map.of("LINKPROOF_TOKEN", TOKEN),
                "nicp2p",
                "--transport=tcp",
                "--nics=lo",
                "--duration=20ms",
                "--allow-missing",
                "--format=json",
                "--hosts=a,b,denied,down,bare,mute,garbled,typo,nomethod",
                "--rsh=sh " + rsh,
                "--bad-hosts=" + folder.resolve("bad"),
                "--log=" + folder.resolve("log"));
        wallSeconds = (System.nanoTime() - began) / 1e9;
        report = Printed.by(outcome, 1);
    }

    @Test
    void onlyTheHostThatCannotBeReachedIsBad() {
        assertThat(report.findings()).containsExactly("node lost down");
        assertThat(folder.resolve("bad")).hasContent("down");
        assertThat(report.json().get("incidents"))
                .map(incident -> incident.get("host").asText() + " "
                        + incident.get("what").asText())
                .containsExactlyInAnyOrder(
                        "denied login-refused",
                        "bare not-started",
                        "mute not-started",
                        "garbled internal-error",
                        "typo set-up",
                        "nomethod engine-crashed");
        assertThat(report.json().get("hosts").findValuesAsText("status"))
                .containsExactly(
                        "untested",
                        "untested",
                        "untested",
                        "bad",
                        "untested",
                        "untested",
                        "untested",
                        "untested",
                        "untested");
        assertThat(report.rows(row -> row.status().equals("ok")))
                .as("between the two that work, on lo")
                .hasSize(2);
    }

    @Test
    void theLogHasEventsUcxsOutputAndStackTracesWithTimesAndNoToken() throws IOException {
        assertThat(Files.readAllLines(folder.resolve("log")))
                .allMatch(line -> line.matches("\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}Z .+"))
                .anyMatch(line -> line.contains("b (rank 1): Started an engine"))
                .anyMatch(line -> line.matches(".*typo .*UCX +ERROR Invalid value for TX_SEG_SIZE.*"))
                .anyMatch(line -> line.matches(".*nomethod .* at linkproof\\.engine\\..*"))
                .anyMatch(line -> line.contains("<token>: Permission denied"))
                .noneMatch(line -> line.contains(TOKEN));
    }

    @Test
    void theTimingsAddUpToAllButThePrintingAndTheExit() {
        double total = report.json()
                .get("timings")
                .valueStream()
                .mapToDouble(timing -> timing.get("seconds").asDouble())
                .sum();

        assertThat(total).isBetween(0.6 * wallSeconds, wallSeconds);
    }

    @Test
    void theLogReplacesNoOtherFile() throws IOException {
        Path preset = Files.writeString(folder.resolve("my.toml"), "kept");

        Outcome outcome = Linkproof.run(preset.toString(), "--local=2", "--log=" + preset);

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(preset).hasContent("kept");
    }
}

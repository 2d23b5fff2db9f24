package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.Json;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.testing.Outcome;
import linkproof.testing.Promtool;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("system")
class PromtoolTest {
    private static final RunRecord HEALTHY = SampleRuns.healthy(3, 2);

    @TempDir
    private Path folder;

    @Test
    void promtoolAcceptsTheMetricsOfEveryKindOfRun() throws Exception {
        for (RunRecord run : List.of(
                Runs.withLatencyAndSweep(SampleRuns.faulty()),
                new RunRecord(HEALTHY.header(), List.of(), HEALTHY.conclusion().incomplete("Interrupted.")),
                SampleRuns.healthy(List.of("vm", "vm", "a\"} 1\nb\\", "n\u00f6de"), 1))) {
            assertThat(Promtool.run(Runs.text(Format.PROMETHEUS, run), "check", "metrics"))
                    .isEqualTo(new Outcome(0, "", ""));
        }
        assertThat(Promtool.run("broken{ 1\n", "check", "metrics").status()).isNotZero();
    }

    @Test
    void theExampleRulesAreSilentOnAHealthyRunAndFireOnEveryOther() throws Exception {
        String healthy = Runs.text(Format.PROMETHEUS, HEALTHY);
        RunRecord stopped = Runs.concluded(HEALTHY, HEALTHY.conclusion().incomplete("Interrupted."));
        List<Object> tests = List.of(
                firing(healthy, 25),
                firing(healthy, 27, "LinkproofStale"),
                firing("", 2, "LinkproofMissing"),
                firing(Runs.text(Format.PROMETHEUS, stopped), 1, "LinkproofRunNotPassed"),
                firing(
                        Runs.text(Format.PROMETHEUS, SampleRuns.faulty()),
                        1,
                        "LinkproofRunNotPassed",
                        "LinkproofNicBad"));
        String rules = Path.of("examples/linkproof-alerts.yml").toAbsolutePath().toString();
        Path file = Files.writeString(
                folder.resolve("tests.yml"),
                Json.MAPPER.writeValueAsString(Map.of("rule_files", List.of(rules), "tests", tests)));

        Outcome outcome = Promtool.run("", "test", "rules", file.toString());

        assertThat(outcome.status()).as(outcome.toString()).isZero();
    }

    /** A test, in promtool's form, that exactly these alerts fire so many hours after a run. */
    private static Object firing(String metrics, int hours, String... alerts) {
        // The clock of promtool starts at 0.
        List<?> series = metrics.replace(" " + HEALTHY.header().started().getEpochSecond() + "\n", " 0\n")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split(" ", 2))
                .map(sample -> Map.of("series", sample[0], "values", sample[1] + "+0x" + hours * 60))
                .toList();
        List<?> expected = Stream.of(alerts)
                .map(alert -> Map.of("labels", "{alertname=\"" + alert + "\"}", "value", 1))
                .toList();
        Object query = Map.of(
                "expr",
                "count by (alertname) (ALERTS{alertstate=\"firing\"})",
                "eval_time",
                hours + "h",
                "exp_samples",
                expected);
        return Map.of("interval", "1m", "input_series", series, "promql_expr_test", List.of(query));
    }
}

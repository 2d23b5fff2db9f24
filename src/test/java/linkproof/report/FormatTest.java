package linkproof.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import linkproof.Json;
import linkproof.fabric.Port;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.report.View.RowFilter;
import linkproof.result.Attempt;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.units.RateUnit;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormatTest {
    private static final View PLAIN = new View(null, 3, null);
    private static final Attempt UNREACHABLE = Attempt.failed(0, Status.UNREACHABLE, null, "Nothing arrived.");

    /** These locales have a decimal comma, a dotless i, other digits and another calendar. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "HTML")
    void eachFormatMatchesItsGoldenFileInEveryLocale(Format format) throws IOException {
        Locale original = Locale.getDefault();
        try (InputStream file = getClass().getResourceAsStream("faulty." + format)) {
            String golden = new String(file.readAllBytes(), UTF_8);
            for (String tag : List.of("en-US", "de-DE", "tr-TR", "ar-EG", "th-TH-u-ca-buddhist-nu-thai")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(text(format, SampleRuns.faulty(), PLAIN)).as(tag).isEqualTo(golden);
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void jsonListsResultsFastestFirstWithUnmeasuredLastAndProbesApart() throws IOException {
        JsonNode document = json(SampleRuns.faulty(), PLAIN);
        List<JsonNode> rows = document.get("results").valueStream().toList();

        assertThat(rows).hasSize(24);
        assertThat(rows.subList(0, 23).reversed())
                .map(row -> row.get("bytes_per_second").asLong())
                .isSorted();
        assertThat(rows.getLast().get("status").asText()).isEqualTo("unreachable");
        assertThat(rows.getLast().has("bytes_per_second")).isFalse();
        assertThat(document.get("probes")).hasSize(1);
    }

    @Test
    void above200RowsOnlyTheTableHidesTheGoodOnesAndSaysSo() throws IOException {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(15, 1), row -> row.outcome().step() == 7 ? UNREACHABLE : row.outcome());

        assertThat(rows(text(Format.TABLE, run, PLAIN)))
                .singleElement()
                .asString()
                .contains("unreachable");
        assertThat(text(Format.TABLE, run, PLAIN)).contains("209 that are ok are not shown", "--results all");
        assertThat(rows(text(Format.TABLE, run, new View(null, 3, RowFilter.ALL))))
                .hasSize(210);
        assertThat(json(run, PLAIN).get("results")).hasSize(210);
        assertThat(csv(run, PLAIN)).hasSize(210);
        assertThat(rows(text(Format.TABLE, SampleRuns.healthy(2, 10), PLAIN))).hasSize(200);
    }

    @Test
    void theChoiceOfRowsLeavesTheSummaryAlone() throws IOException {
        View bad = new View(null, 3, RowFilter.BAD);
        View none = new View(null, 0, RowFilter.NONE);

        assertThat(rows(text(Format.TABLE, SampleRuns.faulty(), bad))).hasSize(5);
        assertThat(json(SampleRuns.faulty(), bad).get("results")).hasSize(5);
        assertThat(csv(SampleRuns.faulty(), bad)).hasSize(5);
        assertThat(json(SampleRuns.faulty(), none).get("results")).isEmpty();
        assertThat(text(Format.TABLE, SampleRuns.faulty(), none))
                .contains("19 ok, 4 slow, 1 unreachable")
                .doesNotContain("Status", "Fastest");
    }

    @Test
    void aRunThatMeasuredNothingShowsNoFigure() throws IOException {
        RunRecord run = SampleRuns.withRows(SampleRuns.healthy(2, 1), _ -> UNREACHABLE);

        assertThat(text(Format.TABLE, run, PLAIN))
                .contains("nothing was measured")
                .doesNotContain("0.00", "Fastest");
        assertThat(text(Format.MATRIX, run, PLAIN)).containsPattern("node0 +mlx5_0 +\\. +unreachable");
        assertThat(csv(run, PLAIN))
                .extracting(row -> row.get("bytes_per_second") + row.get("bandwidth"))
                .containsExactly("", "");
    }

    @Test
    void theUnitFitsTheMedianUnlessOneIsAskedForAndACrawlIsNotZero() {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(3, 1),
                row -> SampleRuns.measured(0, row.outcome().step() == 0 ? 1_250 : 95_000_000));

        assertThat(text(Format.TABLE, run, PLAIN)).contains("minimum 0.00125, median 95.00, maximum 95.00 MB/s");
        assertThat(text(Format.TABLE, run, new View(RateUnit.GIGABITS, 3, null)))
                .contains("median 0.760, maximum 0.760 Gb/s");
    }

    @Test
    void theMedianOfAnEvenCountLiesBetweenTheMiddleTwo() {
        assertThat(text(Format.TABLE, SampleRuns.healthy(2, 1), PLAIN))
                .contains("minimum 48.00, median 48.01, maximum 48.02");
    }

    @Test
    void ranksOnOneHostAreToldApartAndOthersKeepTheirName() {
        RunRecord run = SampleRuns.healthy(List.of("vm", "vm", "other"), 1);

        assertThat(text(Format.TABLE, run, PLAIN))
                .contains("3 ranks x 1 NIC", "vm#0", "vm#1")
                .doesNotContain("other#");
        assertThat(text(Format.MATRIX, run, PLAIN)).containsPattern("vm#0 +vm#1 +other");
    }

    @ParameterizedTest
    @EnumSource
    void namesCannotSendControlCharacters(Format format) {
        RunRecord run = SampleRuns.healthy(List.of("a\033[2J\rb", "c\nVerdict: FAIL\u009b\u202e"), 1);

        assertThat(text(format, run, PLAIN))
                .contains("[2J")
                .doesNotContainPattern("[^\\n -~]")
                .doesNotContain("\nVerdict: FAIL");
    }

    @Test
    void csvKeepsNamesAsTextAndJsonKeepsThemExactly() throws IOException {
        List<String> hosts = List.of("=1+1", "@x", " -2", "+3", "a,\"b\"", "n\u00f6de");
        RunRecord run = SampleRuns.healthy(hosts, 1);

        assertThat(csv(run, PLAIN))
                .extracting(row -> row.get("src_host"))
                .containsOnly("'=1+1", "'@x", "' -2", "'+3", "a,\"b\"", "n\u00f6de");
        assertThat(json(run, PLAIN).get("hosts").findValuesAsText("host")).isEqualTo(hosts);
    }

    @Test
    void aMatrixOfTooManyNicsShowsTheWorstOfEachNodePair() {
        Port broken = new Port(1, 7);
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(3, 43),
                row -> row.src().port().equals(broken) && row.dst().rank() == 2
                        ? UNREACHABLE
                        : SampleRuns.measured(0, 40_000_000_000L));

        assertThat(Runs.text(Format.MATRIX, run, new Screen(200, false)))
                .contains("the worst NIC pair of each node pair", "\n1 node1 = . X\n");
    }

    @Test
    void aStoppedRunSaysWhatEachStageLeftOutAndWhy() {
        RunRecord whole = SampleRuns.healthy(3, 1);
        Header was = whole.header();
        List<StagePlan> stages = new ArrayList<>(was.stages());
        stages.add(new StagePlan("reads", "tournament", Map.of("op", "read", "iterations", "50"), 6, 6, List.of()));
        Header header = new Header(
                1,
                was.version(),
                was.started(),
                was.preset(),
                Map.of("transport", "TCP"),
                stages,
                was.inventory(),
                List.of(),
                List.of());
        List<Result> rows = whole.results().subList(0, 2);
        Conclusion stopped = new Conclusion(
                Verdict.INCOMPLETE, false, 0, List.of(), List.of(), List.of(), List.of(), "Interrupted.");

        assertThat(text(Format.TABLE, new RunRecord(header, rows, stopped), PLAIN))
                .contains(
                        "over TCP", "reads: read, 1M messages in host memory, 50 iterations each", "\nbandwidth  node")
                .containsSubsequence("stage bandwidth", "2 ok, 4 not run", "stage reads", "6 not run")
                .doesNotContain("GID")
                .endsWith("Stopped: Interrupted.\nVerdict: INCOMPLETE (speed not judged)\n");
    }

    private static List<String> rows(String table) {
        return table.lines().filter(line -> line.startsWith("node")).toList();
    }

    private static JsonNode json(RunRecord run, View view) throws IOException {
        return Json.MAPPER.readTree(text(Format.JSON, run, view));
    }

    private static List<Map<String, String>> csv(RunRecord run, View view) throws IOException {
        return new CsvMapper()
                .readerForMapOf(String.class)
                .with(CsvSchema.emptySchema().withHeader())
                .<Map<String, String>>readValues(text(Format.CSV, run, view))
                .readAll();
    }

    private static String text(Format format, RunRecord run, View view) {
        StringWriter text = new StringWriter();
        format.write(run, view, new PrintWriter(text));
        return text.toString();
    }
}

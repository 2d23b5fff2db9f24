package linkproof.report.html;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import linkproof.Json;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.report.Format;
import linkproof.report.Runs;
import org.junit.jupiter.api.Test;

class HtmlReportTest {
    @Test
    void theVerdictAndFindingsComeFirstAndNeedNoScript() {
        String page = Runs.text(Format.HTML, SampleRuns.faulty());

        assertThat(page.substring(0, page.indexOf("<script")))
                .containsSubsequence(
                        "<h1>FAIL</h1>",
                        "2 faults, 1 warning",
                        "node2 mlx5_1: slow sending",
                        "Check its cable.",
                        "ucx-version",
                        "Heat map");
    }

    @Test
    void aRunSaysWhatItDidNotCover() {
        RunRecord whole = SampleRuns.healthy(3, 1);
        RunRecord stopped = new RunRecord(
                whole.header(),
                whole.results().subList(0, 2),
                whole.conclusion().incomplete("Interrupted."));

        assertThat(Runs.text(Format.HTML, stopped))
                .contains("<h1>INCOMPLETE</h1>", "Speed was not judged. Interrupted.", "<b>2</b> of 6<small>4 not run");
    }

    @Test
    void thePageIsTheSameInEveryLocale() {
        RunRecord run = Runs.withLatencyAndSweep(SampleRuns.healthy(6, 2));
        String page = Runs.text(Format.HTML, run);
        Locale original = Locale.getDefault();
        try {
            for (String tag : List.of("de-DE", "tr-TR", "ar-EG", "th-TH-u-ca-buddhist-nu-thai")) {
                Locale.setDefault(Locale.forLanguageTag(tag));
                assertThat(Runs.text(Format.HTML, run)).as(tag).isEqualTo(page);
            }
        } finally {
            Locale.setDefault(original);
        }
    }

    @Test
    void sixtyFourNodesKeepEveryRow() throws IOException {
        assertThat(data(Runs.large(64, 3)).at("/rows/src")).hasSize(64 * 63 * 3);
    }

    @Test
    void moreNodesKeepTheWorstRowsTheWorstOfEachNodePairAndEveryNic() throws IOException {
        RunRecord run = Runs.large(65, 3);
        JsonNode data = data(run);
        List<Long> slowestFirst = run.results().stream()
                .map(row -> row.outcome().bytesPerSecond())
                .sorted()
                .toList();
        List<Long> kept = figures(data.at("/rows/figure"));
        List<Long> ofPairs = figures(data.at("/stages/0/worst/figure"));

        assertThat(kept).hasSize(10_000).isSorted();
        assertThat(kept.getLast()).isBetween(slowestFirst.get(9_999) - 5_000_000, slowestFirst.get(9_999) + 5_000_000);
        assertThat(ofPairs)
                .hasSize(65 * 64)
                .filteredOn(rate -> rate < 30_000_000_000L)
                .hasSize(64);
        assertThat(data.get("nics")).hasSize(65 * 3);
    }

    private static List<Long> figures(JsonNode column) {
        return column.valueStream().map(JsonNode::asLong).toList();
    }

    private static JsonNode data(RunRecord run) throws IOException {
        String packed = Runs.text(Format.HTML, run).replaceFirst("(?s).*type=\"text/plain\">([^<]*)<.*", "$1");
        return Json.MAPPER.readTree(
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed))));
    }
}

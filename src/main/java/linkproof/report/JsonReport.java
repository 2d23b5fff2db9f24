package linkproof.report;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.SerializationFeature;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import linkproof.Json;
import linkproof.record.Conclusion;
import linkproof.report.View.RowFilter;
import linkproof.result.Header;
import org.jspecify.annotations.Nullable;

/** One JSON document, streamed with a line for each element of its lists, so that {@code grep} works on it too. */
final class JsonReport {
    /** ASCII reads the same in every locale's character set. */
    private static final ObjectWriter WRITER = Json.MAPPER
            .writer()
            .with(JsonWriteFeature.ESCAPE_NON_ASCII)
            .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS);

    private record Versions(String linkproof, List<String> ucx) {}

    private record Summary(
            String stage,
            @Nullable SweepSummary sweep,
            @Nullable LoadSummary load,
            @Nullable LoadTotals totals) {}

    private final Report report;
    private final PrintWriter out;

    JsonReport(Report report, PrintWriter out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        Header header = report.header();
        Conclusion conclusion = report.conclusion();

        out.print("{\n  \"format\": " + Header.FORMAT);
        field("preset", header.preset());
        field("verdict", conclusion.verdict());
        if (conclusion.stopped() != null) {
            field("stopped", conclusion.stopped());
        }
        field("speed_judged", conclusion.speedJudged());
        field("unproven", conclusion.unproven());
        field("started", header.started());
        field("versions", versions(header));
        field("settings", header.settings());
        list("stages", header.stages().stream());
        list("inventory", header.inventory().stream());
        listIfAny("topology", header.topology());
        list("hosts", conclusion.hosts().stream());
        list("results", report.listed(report.results(), RowFilter.ALL).stream());
        list("probes", report.listed(report.probes(), RowFilter.ALL).stream());
        listIfAny(
                "summaries",
                report.stages().stream()
                        .map(this::summary)
                        .filter(summary -> summary.sweep() != null || summary.load() != null)
                        .toList());
        listIfAny("intervals", conclusion.intervals());
        list("timings", conclusion.timings().stream());
        list("notes", Stream.concat(header.notes().stream(), conclusion.notes().stream()));
        listIfAny("incidents", conclusion.incidents());
        list("findings", conclusion.findings().stream());
        if (!conclusion.cleared().isEmpty()) {
            list("cleared", conclusion.cleared().stream());
        }
        if (!conclusion.trends().isEmpty()) {
            list("trends", conclusion.trends().stream());
        }
        out.print("\n}\n");
    }

    private static Versions versions(Header header) {
        List<String> ucx = header.inventory().stream()
                .flatMap(node -> Stream.ofNullable(node.ucxVersion()))
                .distinct()
                .sorted()
                .toList();
        return new Versions(header.version(), ucx);
    }

    private Summary summary(StageResults stage) {
        return new Summary(
                stage.name(),
                SweepSummary.of(stage).orElse(null),
                report.load(stage).orElse(null),
                report.totals(stage).orElse(null));
    }

    private void listIfAny(String name, List<?> elements) {
        if (!elements.isEmpty()) {
            list(name, elements.stream());
        }
    }

    private void field(String name, Object value) {
        begin(name);
        out.print(json(value));
    }

    private void list(String name, Stream<?> elements) {
        begin(name);
        out.print('[');
        String separator = "";
        for (var each = elements.iterator(); each.hasNext(); separator = ",") {
            out.print(separator + "\n    " + json(each.next()));
        }
        out.print(separator.isEmpty() ? "]" : "\n  ]");
    }

    private void begin(String name) {
        out.print(",\n  \"" + name + "\": ");
    }

    private static String json(Object value) {
        try {
            return WRITER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}

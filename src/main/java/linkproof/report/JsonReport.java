package linkproof.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import linkproof.record.Conclusion;
import linkproof.report.View.RowFilter;
import linkproof.result.Header;
import linkproof.result.LinkReport;
import linkproof.topology.SwitchCable;
import org.jspecify.annotations.Nullable;

/** A run as one JSON document. */
final class JsonReport {

    private record Versions(String linkproof, List<String> ucx) {}

    private record Links(int known, int tested, List<SwitchCable> untested) {}

    private record JudgedCable(@JsonUnwrapped SwitchCable cable, LinkReport.Way forward, LinkReport.Way backward) {}

    private record Summary(
            String stage,
            @Nullable SweepSummary sweep,
            @Nullable LoadSummary load,
            @Nullable LoadTotals totals) {}

    private final Report report;
    private final JsonDocument json;

    JsonReport(Report report, PrintWriter out) {
        this.report = report;
        json = new JsonDocument(Header.FORMAT, out);
    }

    void write() {
        Header header = report.header();
        Conclusion conclusion = report.conclusion();

        json.field("preset", header.preset());
        json.field("verdict", conclusion.verdict());
        if (conclusion.stopped() != null) {
            json.field("stopped", conclusion.stopped());
        }
        json.field("speed_judged", conclusion.speedJudged());
        json.field("unproven", conclusion.unproven());
        json.field("started", header.started());
        json.field("versions", versions(header));
        json.field("settings", header.settings());
        json.list("stages", header.stages().stream());
        json.list("inventory", header.inventory().stream());
        json.listIfAny("topology", header.topology());
        links(conclusion.links());
        json.list("hosts", conclusion.hosts().stream());
        json.list("results", report.listed(report.results(), RowFilter.ALL).stream());
        json.list("probes", report.listed(report.probes(), RowFilter.ALL).stream());
        json.listIfAny(
                "summaries",
                report.stages().stream()
                        .map(this::summary)
                        .filter(summary -> summary.sweep() != null || summary.load() != null)
                        .toList());
        json.listIfAny("intervals", conclusion.intervals());
        json.listIfAny("counters", conclusion.counters());
        json.list("timings", conclusion.timings().stream());
        json.list("notes", Stream.concat(header.notes().stream(), conclusion.notes().stream()));
        json.listIfAny("incidents", conclusion.incidents());
        json.list("findings", conclusion.findings().stream());
        if (!conclusion.cleared().isEmpty()) {
            json.list("cleared", conclusion.cleared().stream());
        }
        if (!conclusion.trends().isEmpty()) {
            json.list("trends", conclusion.trends().stream());
        }
        json.end();
    }

    private void links(@Nullable LinkReport links) {
        if (links != null) {
            int known = links.links().size();
            json.field("links", new Links(known, known - links.untested().size(), links.untested()));
            json.list(
                    "cables",
                    links.whole().stream()
                            .map(result -> new JudgedCable(result.cable(), result.forward(), result.backward())));
        }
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
}

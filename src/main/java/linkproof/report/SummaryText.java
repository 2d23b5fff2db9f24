package linkproof.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.record.Proof;
import linkproof.record.Result;
import linkproof.record.Status;

/** A stage in a few lines: its extremes, its spread, and how its transfers ended. */
final class SummaryText {
    private final Report report;
    private final StageResults stage;

    SummaryText(Report report, StageResults stage) {
        this.report = report;
        this.stage = stage;
    }

    void print(PrintWriter out) {
        out.println("Summary of stage " + Printable.of(stage.name()));
        List<Result> measured = stage.measured();
        Columns extremes = new Columns("", "", "", "", "", "").indented().rightAligned(1);
        addFirst(extremes, "Fastest", measured);
        addFirst(extremes, "Slowest", measured.reversed());
        extremes.print(out);
        new Columns("", "")
                .indented()
                .row("Bandwidth", Spread.of(measured).map(this::spread).orElse("nothing was measured"))
                .row("Transfers", counts())
                .row("Paths", paths(measured))
                .print(out);
    }

    private void addFirst(Columns extremes, String title, List<Result> rows) {
        for (int i = 0; i < Math.min(report.view().top(), rows.size()); i++) {
            Result row = rows.get(i);
            extremes.row(
                    // As wide as the titles below, so that both tables line up.
                    i == 0 ? title + "  " : "",
                    report.amountOr(row, "-") + " " + report.unit(),
                    report.names().nic(row.src()),
                    "->",
                    report.names().nic(row.dst()),
                    row.status() == Status.OK ? "" : row.status().toString());
        }
    }

    private String spread(Spread spread) {
        return "minimum " + report.amount(spread.minimum()) + ", median " + report.amount(spread.median())
                + ", maximum " + report.amount(spread.maximum()) + " " + report.unit();
    }

    private String counts() {
        Map<Status, Long> byStatus = stage.rows().stream()
                .collect(Collectors.groupingBy(Result::status, TreeMap::new, Collectors.counting()));
        List<String> counts = new ArrayList<>();
        byStatus.forEach((status, count) -> counts.add(count + " " + status));
        if (stage.notRun() > 0) {
            counts.add(stage.notRun() + " not run");
        }
        return counts.isEmpty() ? "none" : String.join(", ", counts);
    }

    private static String paths(List<Result> measured) {
        long proven = measured.stream()
                .filter(row -> row.outcome().path() == Proof.PROVEN)
                .count();
        return proven + " proven, " + (measured.size() - proven) + " unproven";
    }
}

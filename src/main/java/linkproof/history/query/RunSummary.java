package linkproof.history.query;

import java.util.List;
import linkproof.Words;
import linkproof.history.baseline.Quantity;
import linkproof.history.store.RunTable;
import linkproof.history.store.RunTable.Middle;
import linkproof.history.store.StoredRun;
import linkproof.report.Columns;
import linkproof.report.ConclusionText;
import linkproof.report.Page;
import linkproof.report.Printable;

/** One run: the median NIC of each series, and the conclusion. */
public record RunSummary(StoredRun run, List<Middle> medians) implements Answer {
    public static RunSummary of(RunTable runs, StoredRun run) {
        return new RunSummary(run, runs.middles(run));
    }

    @Override
    public void print(Page out) {
        out.println(Printable.of("Run " + run.id() + ": " + run.preset() + " on " + Words.count(run.hosts(), "host")
                + ", started " + run.started()));
        out.println();
        Columns table = new Columns("Stage", "Median NIC", "Baseline").rightAligned(1, 2);
        for (Middle middle : medians) {
            Quantity measure = middle.series().measure();
            table.row(
                    middle.series().title(),
                    measure.format((double) middle.value()),
                    middle.baseline() == null
                            ? "none yet"
                            : measure.format(middle.baseline().doubleValue()));
        }
        table.print(out);
        out.println();
        ConclusionText.print(run.conclusion(), out);
    }
}

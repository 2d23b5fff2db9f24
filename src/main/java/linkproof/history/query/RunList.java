package linkproof.history.query;

import java.util.List;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.history.store.StoredRun;
import linkproof.record.Conclusion;
import linkproof.report.Columns;
import linkproof.report.Page;

/** Runs, a line each. */
public record RunList(List<StoredRun> runs) implements Answer {
    @Override
    public void print(Page out) {
        Columns table = new Columns("Run", "Started", "Preset", "Hosts", "Verdict", "New", "Ongoing", "Cleared")
                .rightAligned(0, 3, 5, 6, 7);
        for (StoredRun run : runs) {
            Conclusion conclusion = run.conclusion();
            table.row(
                    Long.toString(run.id()),
                    run.started().toString(),
                    run.preset(),
                    Integer.toString(run.hosts()),
                    conclusion.verdict().toString(),
                    count(conclusion, Age.Novelty.NEW),
                    count(conclusion, Age.Novelty.ONGOING),
                    Integer.toString(conclusion.cleared().size()));
        }
        table.print(out);
    }

    private static String count(Conclusion conclusion, Age.Novelty state) {
        return Long.toString(Finding.faults(conclusion.findings()).stream()
                .filter(finding -> finding.age() != null && finding.age().state() == state)
                .count());
    }
}

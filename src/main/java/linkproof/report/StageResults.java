package linkproof.report;

import java.util.List;
import linkproof.compact.Views;
import linkproof.record.Result;
import linkproof.report.digest.Badness;

/** What one stage set out to measure, and what it has. */
record StageResults(String name, long planned, List<Result> rows) {
    List<Result> measured() {
        return Views.where(rows, row -> Badness.figure(row) != null);
    }

    /** Only rows of one size compare, so a sweep is summed up by the largest that was measured. */
    List<Result> comparable() {
        List<Result> measured = measured();
        long largest = measured.stream().mapToLong(Result::messageBytes).max().orElse(0);
        return Views.where(measured, row -> row.messageBytes() == largest);
    }

    boolean sweeps() {
        long first = rows.isEmpty() ? 0 : rows.getFirst().messageBytes();
        return rows.stream().anyMatch(row -> row.messageBytes() != first);
    }

    long notRun() {
        return Math.max(0, planned - rows.size());
    }
}

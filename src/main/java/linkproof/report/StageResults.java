package linkproof.report;

import java.util.List;
import linkproof.record.Result;
import linkproof.report.digest.Badness;

/**
 * What one stage set out to measure, and what it has.
 *
 * @param rows fastest first and unmeasured last
 */
record StageResults(String name, long planned, List<Result> rows) {
    List<Result> measured() {
        return rows.stream().filter(row -> Badness.figure(row) != null).toList();
    }

    /** Only rows of one size compare, so a sweep is summed up by the largest that was measured. */
    List<Result> comparable() {
        List<Result> measured = measured();
        long largest = measured.stream().mapToLong(Result::messageBytes).max().orElse(0);
        return measured.stream().filter(row -> row.messageBytes() == largest).toList();
    }

    boolean sweeps() {
        return rows.stream()
                .anyMatch(row -> row.messageBytes() != rows.getFirst().messageBytes());
    }

    long notRun() {
        return Math.max(0, planned - rows.size());
    }
}

package linkproof.report;

import java.util.List;
import linkproof.record.Result;

/**
 * What one stage set out to measure, and what it has.
 *
 * @param rows fastest first and unmeasured last
 */
record StageResults(String name, long planned, List<Result> rows) {
    List<Result> measured() {
        return rows.stream()
                .filter(row -> row.outcome().bytesPerSecond() != null)
                .toList();
    }

    long notRun() {
        return Math.max(0, planned - rows.size());
    }
}

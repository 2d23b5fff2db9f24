package linkproof.report;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import linkproof.report.digest.RowRanking;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;

/** What one stage set out to measure and what it has, with all that one pass over its rows can tell. */
final class StageResults {
    private final String name;
    private final long planned;
    private final Rows all;
    private final Rows.Selection rows;
    private final SortedMap<Long, Rows.Selection> measuredBySize = new TreeMap<>();
    private final Map<Status, Long> byStatus = new EnumMap<>(Status.class);
    private long firstSize;
    private boolean sweeps;
    private long proven;
    private long unproven;

    /** @param all the rows of the run, of which this stage's are yet to be added */
    StageResults(String name, long planned, Rows all) {
        this.name = name;
        this.planned = planned;
        this.all = all;
        rows = all.selection();
    }

    void add(Result row, int position) {
        firstSize = rows.size() == 0 ? row.messageBytes() : firstSize;
        sweeps |= row.messageBytes() != firstSize;
        rows.add(position);
        byStatus.merge(row.status(), 1L, Long::sum);
        if (RowRanking.figure(row) != null) {
            measuredBySize
                    .computeIfAbsent(row.messageBytes(), _ -> all.selection())
                    .add(position);
            proven += row.outcome().path() == Proof.PROVEN ? 1 : 0;
            unproven += row.outcome().path() == Proof.PROVEN ? 0 : 1;
        }
    }

    String name() {
        return name;
    }

    Rows rows() {
        return rows.rows();
    }

    /** The measured rows of each message size, smallest first. */
    List<Rows> bySize() {
        return measuredBySize.values().stream().map(Rows.Selection::rows).toList();
    }

    /** Only rows of one size compare, so a sweep is summed up by the largest that was measured. */
    Rows comparable() {
        return measuredBySize.isEmpty() ? Rows.NONE : bySize().getLast();
    }

    boolean sweeps() {
        return sweeps;
    }

    Map<Status, Long> byStatus() {
        return byStatus;
    }

    long proven() {
        return proven;
    }

    long unproven() {
        return unproven;
    }

    long notRun() {
        return Math.max(0, planned - rows.size());
    }
}

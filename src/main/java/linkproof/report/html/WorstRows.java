package linkproof.report.html;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import linkproof.record.RunRecord;
import linkproof.report.digest.RowRanking;
import linkproof.report.digest.Samples.Range;
import linkproof.result.Result;

/** The rows that the page has room for: by status, then by how far each falls short of its stage and message size. */
final class WorstRows {
    private static final int MOST_NODES_IN_FULL = 64;
    /** All pairs of 64 nodes with 8 NICs fit. */
    private static final int MOST_ROWS_IN_FULL = 300_000;

    private static final int MOST_ROWS = 10_000;

    private record Ranked(Result row, int badness, double shortfall) {}

    private static final Comparator<Ranked> BEST_FIRST =
            Comparator.comparingInt(Ranked::badness).thenComparingDouble(Ranked::shortfall);

    private WorstRows() {}

    /** Worst first. */
    static List<Result> of(RunRecord record, List<StageDigest> stages) {
        int room = record.header().inventory().size() > MOST_NODES_IN_FULL ? MOST_ROWS : MOST_ROWS_IN_FULL;
        Map<String, Map<Long, Range>> ranges = new HashMap<>();
        stages.forEach(stage -> ranges.put(stage.name(), stage.ranges()));
        PriorityQueue<Ranked> kept = new PriorityQueue<>(BEST_FIRST);
        for (Result row : record.results()) {
            if (!row.probe()) {
                Range range = ranges.getOrDefault(row.stage(), Map.of()).get(row.messageBytes());
                Ranked ranked = new Ranked(
                        row,
                        RowRanking.of(row.status()),
                        range == null ? 0 : 1 - RowRanking.share(row, (double) range.median()));
                if (kept.size() < room) {
                    kept.add(ranked);
                } else if (BEST_FIRST.compare(ranked, kept.element()) > 0) {
                    kept.remove();
                    kept.add(ranked);
                }
            }
        }
        return kept.stream().sorted(BEST_FIRST.reversed()).map(Ranked::row).toList();
    }
}

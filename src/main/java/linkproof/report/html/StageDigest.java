package linkproof.report.html;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import linkproof.record.RunRecord;
import linkproof.report.digest.Percentile;
import linkproof.report.digest.RowRanking;
import linkproof.report.digest.Samples;
import linkproof.report.digest.Samples.Range;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Latency;

/** What the page shows of one stage, gathered in one pass over the rows. */
final class StageDigest {
    private final String name;
    private final long planned;
    private final Rows.Selection rows;
    private final SortedMap<Long, Samples> figuresBySize = new TreeMap<>();
    private final Map<Percentile, Samples> percentiles = new EnumMap<>(Percentile.class);

    private long passed;
    private long proven;

    private StageDigest(String name, long planned, Rows all) {
        rows = all.selection();
        this.name = name;
        this.planned = planned;
    }

    /** In the order of the plan, with those that the run never reached. */
    static List<StageDigest> of(RunRecord record) {
        Map<String, StageDigest> stages = new LinkedHashMap<>();
        record.header()
                .stages()
                .forEach(plan ->
                        stages.put(plan.name(), new StageDigest(plan.name(), plan.transfers(), record.results())));
        for (int position = 0; position < record.results().size(); position++) {
            Result row = record.results().get(position);
            if (!row.probe()) {
                stages.computeIfAbsent(row.stage(), name -> new StageDigest(name, 0, record.results()))
                        .add(row, position);
            }
        }
        return new ArrayList<>(stages.values());
    }

    private void add(Result row, int position) {
        rows.add(position);
        passed += row.status() == Status.OK ? 1 : 0;
        proven += row.outcome().path() == Proof.PROVEN ? 1 : 0;

        figuresBySize.computeIfAbsent(row.messageBytes(), _ -> new Samples()).add(RowRanking.figure(row));
        if (row.transferOutcome() instanceof Latency) {
            for (Percentile point : Percentile.values()) {
                percentiles.computeIfAbsent(point, _ -> new Samples()).add(point.of(row));
            }
        }
    }

    String name() {
        return name;
    }

    long rows() {
        return rows.size();
    }

    long passed() {
        return passed;
    }

    long proven() {
        return proven;
    }

    long notRun() {
        return Math.max(0, planned - rows.size());
    }

    /** By source, then destination. */
    List<Result> worstOfEachNodePair() {
        return rows.rows()
                .greatestOfEach(StageDigest::nodePair, RowRanking.ORDER)
                .sorted(StageDigest::nodePair);
    }

    private static long nodePair(Result row) {
        return ((long) row.src().rank() << Integer.SIZE) | row.dst().rank();
    }

    List<Long> messageSizes() {
        return List.copyOf(figuresBySize.keySet());
    }

    /** The figures of each message size that has any. */
    SortedMap<Long, Range> ranges() {
        SortedMap<Long, Range> ranges = new TreeMap<>();
        figuresBySize.forEach(
                (bytes, figures) -> Stream.ofNullable(figures.range()).forEach(range -> ranges.put(bytes, range)));
        return ranges;
    }

    /** Each percentile across the pairs that have it; empty unless this is a latency stage. */
    Map<Percentile, Range> latencies() {
        Map<Percentile, Range> ranges = new EnumMap<>(Percentile.class);
        percentiles.forEach(
                (point, samples) -> Stream.ofNullable(samples.range()).forEach(range -> ranges.put(point, range)));
        return ranges;
    }
}

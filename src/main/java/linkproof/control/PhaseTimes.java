package linkproof.control;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import linkproof.fabric.Node;
import linkproof.record.Conclusion.Timing;
import linkproof.record.Phase;

/** The seconds that each rank has spent in each phase. */
final class PhaseTimes {

    private final Map<Phase, double[]> secondsByRank = new EnumMap<>(Phase.class);
    private final Map<Phase, double[]> longestInStep = new EnumMap<>(Phase.class);
    private final int ranks;

    PhaseTimes(int ranks) {
        this.ranks = ranks;
    }

    void add(Phase phase, int rank, double seconds) {
        of(phase)[rank] += seconds;
    }

    /** Notes time that a rank's flows spend side by side. Only the longest counts, at {@link #endStep}. */
    void addOverlapping(Phase phase, int rank, double seconds) {
        double[] longest = longestInStep.computeIfAbsent(phase, _ -> new double[ranks]);
        longest[rank] = Math.max(longest[rank], seconds);
    }

    void endStep() {
        longestInStep.forEach((phase, longest) -> {
            double[] total = of(phase);
            Arrays.setAll(total, rank -> total[rank] + longest[rank]);
            Arrays.fill(longest, 0);
        });
    }

    List<Timing> slowest(List<Node> nodes) {
        List<Timing> timings = new ArrayList<>();
        for (Phase phase : Phase.values()) {
            double[] seconds = of(phase);
            int slowest = 0;
            for (int rank = 1; rank < ranks; rank++) {
                slowest = seconds[rank] > seconds[slowest] ? rank : slowest;
            }
            timings.add(new Timing(
                    phase, seconds[slowest], slowest, nodes.get(slowest).host()));
        }
        return timings;
    }

    private double[] of(Phase phase) {
        return secondsByRank.computeIfAbsent(phase, _ -> new double[ranks]);
    }
}

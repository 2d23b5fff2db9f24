package linkproof.retest;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Median;
import linkproof.finding.Figures;
import linkproof.judge.References;
import linkproof.judge.References.Shortfall;
import linkproof.judge.Symptom;
import linkproof.locate.Evidence;
import linkproof.locate.StageAnalysis;
import linkproof.preset.Keys;
import linkproof.preset.Stage;
import linkproof.protocol.PathCount;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;
import linkproof.units.Bandwidth;

/** A stage whose faster pairs too stay far below what their ports can carry, and what more paths made of a few of them. */
public final class MorePaths {
    private static final int PAIRS_TO_TRY = 3;

    private final StageAnalysis analysis;
    private final Shortfall shortfall;
    private final double[] withMorePaths;

    private MorePaths(StageAnalysis analysis, Shortfall shortfall, Evidence evidence) {
        this.analysis = analysis;
        this.shortfall = shortfall;
        withMorePaths = trial(evidence, analysis.stage()).stream()
                .map(Result::outcome)
                .filter(References::isMeasured)
                .mapToDouble(References::speed)
                .toArray();
    }

    public static Optional<MorePaths> of(Evidence evidence, StageAnalysis analysis) {
        return analysis.shortfall().map(shortfall -> new MorePaths(analysis, shortfall, evidence));
    }

    /** Whether the stage was evenly slow, and is so no longer. */
    public static boolean haveCured(Evidence evidence, StageAnalysis analysis) {
        return analysis.shortfall().isEmpty()
                && !trial(evidence, analysis.stage()).isEmpty();
    }

    private static List<Result> trial(Evidence evidence, Stage stage) {
        return evidence.results()
                .of(
                        stage.name() + StagePlan.MORE_PATHS,
                        stage.settings().get(Keys.SIZE).bytes());
    }

    /** Pairs that are as slow as the rest and no slower, each from another node. */
    public List<Transfer> pairsToTry() {
        Set<Integer> ranks = new HashSet<>();
        return analysis.rows().stream()
                .filter(row -> analysis.passes(row)
                        && analysis.references().isAmong(row, shortfall)
                        && analysis.layout().inService(row.transfer()))
                .map(Result::transfer)
                .filter(transfer -> ranks.add(transfer.src().rank()))
                .limit(PAIRS_TO_TRY)
                .toList();
    }

    public boolean isCuredByMorePaths() {
        return withMorePaths.length > 0 && share(medianWithMorePaths()) >= shortfall.leastShare();
    }

    /** The rows that have a figure, with those together that first ran together. */
    public List<Step> stepsToRepeat() {
        return analysis.rows().stream()
                .filter(row -> References.isMeasured(Symptom.telling(row)))
                .collect(Collectors.groupingBy(
                        row -> row.history().getFirst().step(),
                        TreeMap::new,
                        Collectors.mapping(Result::transfer, Collectors.toList())))
                .values()
                .stream()
                .map(Step::new)
                .toList();
    }

    public Figures.EvenlySlow figures() {
        long ceiling = Math.round(shortfall.ceiling().bytesPerSecond() * 8);
        return new Figures.EvenlySlow(
                shortfall.rows(),
                shortfall.acrossRails(),
                Math.round(shortfall.median().bytesPerSecond()),
                ceiling / 8,
                analysis.layout().ports().stream()
                        .noneMatch(port ->
                                Objects.equals(analysis.layout().nic(port).trueRate(), ceiling)),
                shortfall.leastShare(),
                withMorePaths.length == 0
                        ? null
                        : new Figures.Trial(
                                PathCount.MOST,
                                withMorePaths.length,
                                Math.round(medianWithMorePaths().bytesPerSecond()),
                                isCuredByMorePaths()));
    }

    private Bandwidth medianWithMorePaths() {
        return new Bandwidth(Median.lower(Arrays.stream(withMorePaths)));
    }

    private double share(Bandwidth speed) {
        return speed.bytesPerSecond() / shortfall.ceiling().bytesPerSecond();
    }
}

package linkproof.diagnosis;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Words;
import linkproof.diagnosis.Fault.Accused;
import linkproof.diagnosis.Part.Scope;
import linkproof.diagnosis.Yardstick.Shortfall;
import linkproof.fabric.Direction;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.protocol.PathCount;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;
import linkproof.units.Bandwidth;

/** A stage whose faster pairs too stay far below what their ports can carry, and what more paths made of a few of them. */
public final class EvenSlowness {
    private static final int PAIRS_TO_TRY = 3;

    private final Analysis analysis;
    private final Shortfall shortfall;
    private final double[] withMorePaths;

    private EvenSlowness(Analysis analysis, Shortfall shortfall, Evidence evidence) {
        this.analysis = analysis;
        this.shortfall = shortfall;
        withMorePaths = trial(evidence, analysis.stage()).stream()
                .map(Result::outcome)
                .filter(Yardstick::isMeasured)
                .mapToDouble(Yardstick::speed)
                .sorted()
                .toArray();
    }

    public static Optional<EvenSlowness> of(Evidence evidence, Stage stage, KnownFaults known) {
        return stage.settings().isSet(Keys.TOLERANCE) && stage.measure() != Measure.LATENCY
                ? of(evidence, Examination.of(evidence, stage, known).analysis())
                : Optional.empty();
    }

    static Optional<EvenSlowness> of(Evidence evidence, Analysis analysis) {
        return analysis.shortfall().map(shortfall -> new EvenSlowness(analysis, shortfall, evidence));
    }

    /** Tells of a stage that was evenly slow, and is so no longer. */
    static Optional<String> cure(Evidence evidence, Analysis analysis) {
        return Optional.of(
                        "The first readings were evenly slow, so the pairs were measured again over " + PathCount.MOST
                                + " paths. With --paths " + PathCount.MOST + " they would be measured only once.")
                .filter(_ -> analysis.shortfall().isEmpty()
                        && !trial(evidence, analysis.stage()).isEmpty());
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
                        && analysis.yardstick().isAmong(row, shortfall)
                        && analysis.layout().inService(row.transfer()))
                .map(Result::transfer)
                .filter(transfer -> ranks.add(transfer.src().rank()))
                .limit(PAIRS_TO_TRY)
                .toList();
    }

    public boolean isCuredByMorePaths() {
        return withMorePaths.length > 0 && share(medianWithMorePaths()) >= Yardstick.LEAST_SHARE_OF_PORT_RATE;
    }

    /** The rows that have a figure, with those together that first ran together. */
    public List<Step> stepsToRepeat() {
        return analysis.rows().stream()
                .filter(row -> Yardstick.isMeasured(Symptom.telling(row)))
                .collect(Collectors.groupingBy(
                        row -> row.history().getFirst().step(),
                        TreeMap::new,
                        Collectors.mapping(Result::transfer, Collectors.toList())))
                .values()
                .stream()
                .map(Step::new)
                .toList();
    }

    Finding finding() {
        return new Suspects(analysis.layout())
                .addMembers(new Accused(Part.shared(Scope.FABRIC, Part.ANY, Part.ANY), Direction.BOTH))
                .listIn(Finding.of(Kind.FABRIC, Symptom.SLOW.toString()))
                .saying("The fabric is evenly slow" + (shortfall.acrossRails() ? " across rails" : "") + ": of "
                        + Words.count(shortfall.rows(), "comparable pair")
                        + ", the faster ones have a median of "
                        + shortfall.median().inBits() + ", which is " + Words.percent(share(shortfall.median()))
                        + " of " + ceiling() + ". At least " + Words.percent(Yardstick.LEAST_SHARE_OF_PORT_RATE)
                        + " is expected." + trial() + advice());
    }

    private String ceiling() {
        long bits = Math.round(shortfall.ceiling().bytesPerSecond() * 8);
        boolean ofThePorts = analysis.layout().ports().stream()
                .anyMatch(port -> Objects.equals(analysis.layout().nic(port).trueRate(), bits));
        return ofThePorts
                ? "their ports' " + shortfall.ceiling().inBits()
                : "the " + shortfall.ceiling().inBits() + " that their ports and PCIe links can carry";
    }

    private String trial() {
        return withMorePaths.length == 0
                ? ""
                : " Alone and over " + PathCount.MOST + " paths, " + Words.count(withMorePaths.length, "pair")
                        + " had a median of " + medianWithMorePaths().inBits() + ", which is "
                        + Words.percent(share(medianWithMorePaths())) + ".";
    }

    private String advice() {
        if (!isCuredByMorePaths()) {
            return " Check what all nodes share: MTU, traffic class, flow control, PCIe and IOMMU settings, and oversubscription.";
        }
        return " So the NICs can carry their rate. Run with --paths " + PathCount.MOST
                + " if this run had fewer; otherwise check for oversubscription.";
    }

    private Bandwidth medianWithMorePaths() {
        return new Bandwidth(withMorePaths[(withMorePaths.length - 1) / 2]);
    }

    private double share(Bandwidth speed) {
        return speed.bytesPerSecond() / shortfall.ceiling().bytesPerSecond();
    }
}

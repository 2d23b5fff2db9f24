package linkproof.retest;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.judge.References;
import linkproof.locate.Evidence;
import linkproof.locate.ExaminedStage;
import linkproof.locate.KnownFaults;
import linkproof.locate.LoadAnalysis;
import linkproof.preset.Stage;
import linkproof.result.Result;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/**
 * Decides what to measure after a loaded stage's plan. Pairs run alone, as the reference and to tell a broken part from
 * congestion. Only running a whole step again can clear what was bad in it.
 */
public final class LoadRetests {
    private static final int SUSPECTS_AT_A_TIME = 8;
    private static final int GOOD_ALONE_TO_CALL_IT_CONGESTION = 16;
    private static final int MOST_SUSPECTS_ALONE = 256;
    private static final int REPEATS_OF_A_STEP = 2;
    private static final int MOST_REPEATED_STEPS = 256;

    private final Stage stage;
    private final KnownFaults known;
    private final Retests ofParts;
    private final RetestBudget budget = new RetestBudget();

    /** Steps to run under the stage's load, or else under {@link Stage#alone}. */
    public record Next(List<Step> steps, boolean underLoad) {}

    private record Sample() {}

    private record LoneTry(Transfer transfer) {}

    private record AnyAlone() {}

    private record RepeatedLoad(Transfer transfer) {}

    private record AnyRepeat() {}

    public LoadRetests(Stage stage, KnownFaults known) {
        this.stage = stage;
        this.known = known;
        ofParts = new Retests(stage.alone());
    }

    /** In the end there are no steps, whatever the results. */
    public Next next(Evidence evidence) {
        LoadAnalysis load = ExaminedStage.of(evidence, stage, known).load().orElseThrow();
        return Stream.<Supplier<List<Step>>>of(
                        () -> sample(load),
                        () -> alone(load, load.rows().stream().filter(load.references()::lacksAReference)),
                        () -> suspectsAlone(load),
                        () -> Retests.oneAtATime(ofParts.nextRound(load.parts()), load.parts()))
                .map(Supplier::get)
                .filter(steps -> !steps.isEmpty())
                .findFirst()
                .map(steps -> new Next(steps, false))
                .orElseGet(() -> new Next(repeats(load), true));
    }

    private List<Step> sample(LoadAnalysis load) {
        if (!budget.spend(new Sample(), 1)) {
            return List.of();
        }
        List<Result> measured = new ArrayList<>(load.rows().stream()
                .filter(row -> References.isMeasured(row.outcome()))
                .toList());
        Collections.shuffle(measured, new Random(0));
        return measured.stream()
                .limit(stage.pairsAlone())
                .filter(row -> load.solo(row).isEmpty())
                .map(row -> Step.of(row.transfer()))
                .toList();
    }

    /** The worst go first, a few at a time, since a broken part that they show accounts for others. */
    private List<Step> suspectsAlone(LoadAnalysis load) {
        List<Result> slow =
                load.suspects().stream().filter(load.references()::isSlow).toList();
        if (slow.stream().filter(load::isGoodAlone).count() >= GOOD_ALONE_TO_CALL_IT_CONGESTION) {
            return List.of();
        }
        return alone(
                load,
                slow.stream()
                        .sorted(Comparator.comparingDouble(
                                row -> load.references().share(row, row.outcome()))));
    }

    private List<Step> alone(LoadAnalysis load, Stream<Result> rows) {
        return rows.filter(row -> load.solo(row).isEmpty())
                .map(Result::transfer)
                .filter(transfer ->
                        budget.spend(new AnyAlone(), MOST_SUSPECTS_ALONE) && budget.spend(new LoneTry(transfer), 1))
                .limit(SUSPECTS_AT_A_TIME)
                .map(Step::of)
                .toList();
    }

    private List<Step> repeats(LoadAnalysis load) {
        if (load.repeatsItself()) {
            return List.of();
        }
        Set<Long> doubtful = load.suspects().stream()
                .filter(row -> budget.spend(new RepeatedLoad(row.transfer()), REPEATS_OF_A_STEP))
                .map(row -> row.outcome().step())
                .collect(Collectors.toSet());
        return load.rows().stream()
                .filter(row -> doubtful.contains(row.outcome().step()) && load.mayRunAgain(row))
                .collect(Collectors.groupingBy(
                        row -> row.outcome().step(),
                        TreeMap::new,
                        Collectors.mapping(Result::transfer, Collectors.toList())))
                .values()
                .stream()
                .filter(_ -> budget.spend(new AnyRepeat(), MOST_REPEATED_STEPS))
                .map(Step::new)
                .toList();
    }
}

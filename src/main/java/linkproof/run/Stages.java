package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import linkproof.cause.Episodes;
import linkproof.control.Coordinator;
import linkproof.fabric.Transport;
import linkproof.locate.DeadEnds;
import linkproof.locate.Evidence;
import linkproof.locate.KnownFaults;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.PathCount;
import linkproof.result.Header.StagePlan;
import linkproof.retest.LoadRetests;
import linkproof.retest.LoadRetests.Next;
import linkproof.retest.MorePaths;
import linkproof.retest.Retests;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;
import linkproof.topology.Topology;
import org.jspecify.annotations.Nullable;

/** Walks a plan: each stage at each of its sizes, followed by whatever retests the diagnosis asks for. */
final class Stages {
    private final Specs specs;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final List<Episodes> episodes = new ArrayList<>();
    private final Topology topology;
    private Optional<Stage> underWay = Optional.empty();

    Stages(Specs specs, Topology topology, Coordinator coordinator, Ledger ledger, Observer observer) {
        this.topology = topology;
        this.specs = specs;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
    }

    /** What happened when, in the stages that ran for a set time. */
    List<Episodes> episodes() {
        return episodes;
    }

    Optional<Stage> underWay() {
        return underWay;
    }

    void run(Plan plan, Supplier<Evidence> evidence) {
        KnownFaults known = KnownFaults.NONE;
        @Nullable Stage previous = null;
        for (Plan.Leg leg : plan.legs()) {

            List<Stage> sizes = leg.stage().atEachSize();
            for (Stage stage : sizes) {

                known = previous == null ? known : known.after(previous, evidence.get());
                String title =
                        stage.name() + (sizes.size() > 1 ? " " + stage.sizes().getFirst() : "");
                coordinator.log().note("Stage " + title + " begins.");
                observer.series(title, leg.steps() / sizes.size());
                underWay = Optional.of(stage);
                measure(stage, leg.schedule(), known);
                if (stage.measure() == Measure.LOAD) {
                    retestLoad(stage, known, evidence);
                } else {
                    retest(stage, known, evidence);
                }
                tryMorePaths(stage, known, evidence);
                underWay = Optional.empty();
                previous = stage;
            }
        }
    }

    private void measure(Stage stage, Schedule schedule, KnownFaults known) {
        if (stage.settings().isSet(Keys.RUN_FOR)) {
            Soak soak = new Soak(stage, topology, coordinator, specs, ledger, observer);
            episodes.add(soak.episodes());
            soak.measure(schedule, known);
        } else {
            stageRun(stage).measure(schedule, known, new DeadEnds(coordinator.nodes(), topology));
        }
    }

    private void retest(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
        StageRun again = stageRun(stage);
        Retests retests = new Retests(stage, known);
        for (List<Step> steps = retests.next(evidence.get()); !steps.isEmpty(); steps = retests.next(evidence.get())) {
            again.retest(stage.name() + " retests", steps);
        }
    }

    /**
     * A fabric that looks evenly slow may only need more paths. If a few pairs show that, and the number is ours to
     * choose, the whole stage is measured again with them.
     */
    private void tryMorePaths(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
        FlowSpec flows = specs.flows(stage.measure() == Measure.LOAD ? stage.alone() : stage);
        PathCount most = PathCount.atLeast(PathCount.MOST);
        if (stage.settings().get(Keys.TRANSPORT) != Transport.RDMA
                || most.most(coordinator.nodes()) <= flows.paths().most(coordinator.nodes())) {
            return;
        }
        List<Transfer> pairs = MorePaths.of(evidence.get(), stage, known)
                .map(MorePaths::pairsToTry)
                .orElse(List.of());
        if (pairs.isEmpty()) {
            return;
        }
        String name = stage.name() + StagePlan.MORE_PATHS;
        new StageRun(false, new Meter(name, flows.over(most), coordinator, specs), coordinator, ledger, observer)
                .retest(name, pairs.stream().map(Step::of).toList());
        Optional<MorePaths> cured = MorePaths.of(evidence.get(), stage, known).filter(MorePaths::isCuredByMorePaths);
        if (cured.isPresent() && flows.paths().followsPorts() && stage.measure() == Measure.BANDWIDTH) {
            specs.raisePaths(PathCount.MOST);
            stageRun(stage).retest(stage.name() + " again", cured.get().stepsToRepeat());
            retest(stage, known, evidence);
        }
    }

    private void retestLoad(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
        StageRun again = stageRun(stage);
        StageRun alone = stageRun(stage.alone());
        LoadRetests retests = new LoadRetests(stage, known);
        for (Next next = retests.next(evidence.get()); !next.steps().isEmpty(); next = retests.next(evidence.get())) {
            if (next.underLoad()) {
                again.retest(stage.name() + " retests", next.steps());
            } else {
                alone.retest(stage.alone().name(), next.steps());
            }
        }
    }

    private StageRun stageRun(Stage stage) {
        return new StageRun(
                stage.measure() == Measure.LOAD, new Meter(stage, coordinator, specs), coordinator, ledger, observer);
    }
}

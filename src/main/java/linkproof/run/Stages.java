package linkproof.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import linkproof.cause.Episodes;
import linkproof.control.Coordinator;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.locate.DeadEnds;
import linkproof.locate.Evidence;
import linkproof.locate.ExaminedStage;
import linkproof.locate.KnownFaults;
import linkproof.locate.RouteCheck;
import linkproof.locate.StageAnalysis;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.OperationKeys;
import linkproof.preset.Stage;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.PathCount;
import linkproof.result.Header.StagePlan;
import linkproof.retest.LoadRetests;
import linkproof.retest.LoadRetests.Next;
import linkproof.retest.MorePaths;
import linkproof.retest.Retests;
import linkproof.retest.Watch;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/** Walks a plan: each stage at each of its sizes, followed by whatever retests the diagnosis asks for. */
final class Stages {
    private static final int STEPS_OF_TWO_ROUNDS = 4;

    private final Specs specs;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final List<Episodes> episodes = new ArrayList<>();
    private final Map<Transfer, Figures.PacketLimit> packetLimits = new HashMap<>();
    private final Plan plan;
    private final RoutedStages routes;
    private Optional<Stage> underWay = Optional.empty();

    Stages(Plan plan, Specs specs, RoutedStages routes, Coordinator coordinator, Ledger ledger, Observer observer) {
        this.plan = plan;
        this.routes = routes;
        this.specs = specs;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
    }

    /** What happened when, in the stages that ran for a set time. */
    List<Episodes> episodes() {
        return episodes;
    }

    Evidence evidence(List<Node> nodes, List<Finding> preflight) {
        return new Evidence(
                nodes,
                plan.preset().stages(),
                ledger.rows(),
                routes.map(),
                routes::of,
                preflight,
                packetLimits,
                underWay);
    }

    void run(Supplier<Evidence> evidence) {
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
                measure(stage, leg.schedule(), known, evidence);
                StageAnalysis retested = stage.measure() == Measure.LOAD
                        ? retestLoad(stage, known, evidence)
                        : retest(stage, known, evidence);
                StageAnalysis analysis = tryMorePaths(stage, retested, known, evidence);
                if (stage.measure() != Measure.LOAD) {
                    watch(stage, new Watch(analysis), evidence);
                }
                packetLimits.putAll(Experiments.packetLimits(analysis, coordinator, specs.engine()));
                underWay = Optional.empty();
                previous = stage;
            }
        }
    }

    private void measure(Stage stage, Schedule schedule, KnownFaults known, Supplier<Evidence> evidence) {
        if (stage.settings().isSet(Keys.RUN_FOR)) {
            Soak soak = new Soak(stage, routes.of(stage), coordinator, specs, ledger, observer);
            episodes.add(soak.episodes());
            soak.measure(schedule, known);
        } else if (stage.settings().isSet(OperationKeys.DEADLINE) && stage.measure() != Measure.LOAD) {
            confirmingAsItGoes(stage, schedule, known, evidence);
        } else {
            stageRun(stage).measure(schedule, known, new DeadEnds(coordinator.nodes(), routes.of(stage)));
        }
    }

    /** The run may be stopped at any time, so it retests its suspects once each NIC has met two partners, and whenever it has come twice as far. */
    private void confirmingAsItGoes(Stage stage, Schedule schedule, KnownFaults known, Supplier<Evidence> evidence) {
        DeadEnds deadEnds = new DeadEnds(coordinator.nodes(), routes.of(stage));
        KnownFaults soFar = known;
        long from = 0;
        long steps = schedule.stepCount();
        for (long to = schedule.rounds() > 1 ? 2 * steps / schedule.rounds() : STEPS_OF_TWO_ROUNDS;
                from < steps;
                from = to, to *= 2) {
            stageRun(stage).measure(schedule, from, Math.min(to, steps), soFar, deadEnds);
            if (to < steps) {
                retestToTheEnd(stage, analyse(stage, known, evidence), known, evidence);
                soFar = known.after(stage, evidence.get());
                observer.series(stage.name(), steps - to);
            }
        }
    }

    /** Routes that the transfers contradict are dropped, and all that was concluded from them with them. */
    private StageAnalysis retest(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
        StageAnalysis analysis = analyse(stage, known, evidence);
        if (!(routes.of(stage).hasRoutes() && RouteCheck.collideUnexpectedly(analysis))) {
            analysis = retestToTheEnd(stage, analysis, known, evidence);
            if (!(routes.of(stage).hasRoutes() && RouteCheck.failWhereRoutesAreGood(analysis))) {
                return analysis;
            }
        }
        coordinator.log().note("The transfers contradict their routes.");
        routes.disbelieve();
        stageRun(stage).markCrowdsAfresh();
        return retestToTheEnd(stage, analyse(stage, known, evidence), known, evidence);
    }

    private StageAnalysis retestToTheEnd(
            Stage stage, StageAnalysis soFar, KnownFaults known, Supplier<Evidence> evidence) {
        StageRun again = stageRun(stage);
        Retests retests = new Retests(stage);
        StageAnalysis analysis = soFar;
        for (List<Step> steps = retests.next(analysis); !steps.isEmpty(); steps = retests.next(analysis)) {
            again.retest(stage.name() + " retests", steps);
            analysis = analyse(stage, known, evidence);
        }
        return analysis;
    }

    /**
     * A fabric that looks evenly slow may only need more paths. If a few pairs show that, and the number is ours to
     * choose, the whole stage is measured again with them.
     */
    private StageAnalysis tryMorePaths(
            Stage stage, StageAnalysis analysis, KnownFaults known, Supplier<Evidence> evidence) {
        FlowSpec flows = specs.flows(stage.measure() == Measure.LOAD ? stage.alone() : stage);
        PathCount most = PathCount.atLeast(PathCount.MOST);
        if (stage.settings().get(Keys.TRANSPORT) != Transport.RDMA
                || stage.tolerance() == 0
                || stage.measure() == Measure.LATENCY
                || most.most(coordinator.nodes()) <= flows.paths().most(coordinator.nodes())) {
            return analysis;
        }
        List<Transfer> pairs = MorePaths.of(evidence.get(), analysis)
                .map(MorePaths::pairsToTry)
                .orElse(List.of());
        if (pairs.isEmpty()) {
            return analysis;
        }
        String name = stage.name() + StagePlan.MORE_PATHS;
        new StageRun(
                        stage.alone(),
                        routes.of(stage),
                        new Meter(name, flows.over(most), coordinator, specs),
                        coordinator,
                        ledger,
                        observer)
                .retest(name, pairs.stream().map(Step::of).toList());
        StageAnalysis tried = analyse(stage, known, evidence);
        Optional<MorePaths> cured = MorePaths.of(evidence.get(), tried).filter(MorePaths::isCuredByMorePaths);
        if (cured.isPresent() && flows.paths().followsPorts() && stage.measure() == Measure.BANDWIDTH) {
            specs.raisePaths(PathCount.MOST);
            stageRun(stage).retest(stage.name() + " again", cured.get().stepsToRepeat());
            return retest(stage, known, evidence);
        }
        return tried;
    }

    private void watch(Stage stage, Watch watch, Supplier<Evidence> evidence) {
        Stage brief = stage.watch();
        StageRun run = new StageRun(
                brief, routes.of(stage), new Meter(brief, coordinator, specs), coordinator, ledger, observer);
        for (List<Step> steps = watch.next(evidence.get().rowsOf(brief));
                !steps.isEmpty();
                steps = watch.next(evidence.get().rowsOf(brief))) {
            run.retest(brief.name(), steps);
        }
    }

    private StageAnalysis retestLoad(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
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
        return analyse(stage, known, evidence);
    }

    /** It takes several passes over the stage's rows, so it is handed on for as long as nothing more is measured. */
    private static StageAnalysis analyse(Stage stage, KnownFaults known, Supplier<Evidence> evidence) {
        return ExaminedStage.of(evidence.get(), stage, known).analysis();
    }

    private StageRun stageRun(Stage stage) {
        return new StageRun(
                stage, routes.of(stage), new Meter(stage, coordinator, specs), coordinator, ledger, observer);
    }
}

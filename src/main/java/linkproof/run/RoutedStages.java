package linkproof.run;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Node;
import linkproof.preset.FabricKeys;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.OperationKeys;
import linkproof.preset.Stage;
import linkproof.result.Header;
import linkproof.route.FabricMap;
import linkproof.route.Layout;
import linkproof.route.LinkCover;
import linkproof.route.RouteDoubt;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.ListedTransfers;
import linkproof.schedule.Pattern;
import linkproof.schedule.Schedule;
import linkproof.schedule.Transfer;

/** What a run knows of its routes, and what each stage makes of that. */
final class RoutedStages {

    private final List<Node> nodes;
    private final Specs specs;
    private FabricMap map;

    RoutedStages(List<Node> nodes, Specs specs, FabricMap map) {
        this.nodes = nodes;
        this.specs = specs;
        this.map = map;
    }

    static boolean needsRoutes(Stage stage) {
        return stage.measure() == Measure.BANDWIDTH
                || stage.settings().find(FabricKeys.SPREAD).orElse(false);
    }

    /** Whether the stage's partners are ours to choose. */
    static boolean coversLinks(Stage stage) {
        return stage.pattern() == Pattern.PARTNERS
                && stage.measure() == Measure.BANDWIDTH
                && !stage.settings().isSet(OperationKeys.ONLY);
    }

    FabricMap map() {
        return map;
    }

    /** A latency says little of a link's health, and a load is meant to share links. */
    FabricMap of(Stage stage) {
        return stage.measure() == Measure.BANDWIDTH
                ? onThePathsOf(stage)
                : map.doubting(RouteDoubt.DoubtReason.NO_SOURCE.doubt());
    }

    void disbelieve() {
        map = map.doubting(RouteDoubt.DoubtReason.CONTRADICTED.doubt());
    }

    /** The plan, with partners that cover the links. */
    Plan reschedule(Plan blind) {
        return blind.withSchedules(
                blind.legs().stream().flatMap(this::schedules).toList());
    }

    private FabricMap onThePathsOf(Stage stage) {
        return !map.hasRoutes()
                        || map.routes().onEveryPath()
                        || specs.flows(stage.atEachSize().getLast()).paths().most(nodes) == 1
                ? map
                : map.doubting(RouteDoubt.DoubtReason.SEVERAL_PATHS.doubt());
    }

    /** One bad route could hide among several. So a stage of several paths keeps within the leaves, and one of a single path follows it. */
    private Stream<Map.Entry<Stage, Schedule>> schedules(Plan.Leg leg) {
        Stage stage = leg.stage();
        if (stage.settings().find(FabricKeys.SPREAD).orElse(false)) {
            return Stream.of(Map.entry(stage, spread(leg.schedule(), new Layout(nodes, onThePathsOf(stage)))));
        }
        if (!coversLinks(stage) || !map.hasRoutes()) {
            return Stream.of(Map.entry(stage, leg.schedule()));
        }
        int partners =
                Math.min(stage.settings().get(Keys.PARTNERS), leg.schedule().rounds());
        Set<Transfer> acrossRails = leg.schedule()
                .steps()
                .flatMap(step -> step.transfers().stream())
                .filter(transfer -> transfer.src().rail() != transfer.dst().rail())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        Map.Entry<Stage, Schedule> own =
                Map.entry(stage, LinkCover.of(new Layout(nodes, of(stage)), partners, acrossRails));
        if (of(stage).hasRoutes()) {
            return Stream.of(own);
        }
        Stage links = new Stage(
                stage.name() + Header.StagePlan.LINKS,
                stage.pattern(),
                stage.settings().without(Keys.MIN_BANDWIDTH::equals).with(Keys.PATHS, 1));
        return Stream.of(own, Map.entry(links, LinkCover.of(new Layout(nodes, map), 0, Set.of())));
    }

    /** Where a route is not known, a flow has its leaves' uplinks to itself. */
    private static Schedule spread(Schedule whole, Layout layout) {
        return new ListedTransfers(
                whole.steps()
                        .flatMap(step -> {
                            StepPacker packer = new StepPacker(layout);
                            for (Transfer transfer : step.transfers()) {
                                boolean blind = layout.route(transfer) == null && layout.crossesLeaves(transfer);
                                packer.add(new Booking(
                                        transfer,
                                        blind
                                                ? List.of(
                                                        Map.entry(layout.leaf(transfer.src()), Direction.SEND),
                                                        Map.entry(layout.leaf(transfer.dst()), Direction.RECEIVE))
                                                : List.of()));
                            }
                            return packer.steps().stream();
                        })
                        .toList(),
                whole.mostFlowsPerNic());
    }
}

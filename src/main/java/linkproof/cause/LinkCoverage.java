package linkproof.cause;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.judge.Symptom;
import linkproof.locate.Fault;
import linkproof.locate.StageAnalysis;
import linkproof.result.LinkReport;
import linkproof.result.LinkReport.CableResult;
import linkproof.result.LinkReport.LinkStatus;
import linkproof.result.LinkReport.Way;
import linkproof.result.Result;
import linkproof.route.FabricMap;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.route.RouteDoubt;
import linkproof.topology.SwitchCable;

/** What a run has shown of each link between switches, and the sentences that say so. */
final class LinkCoverage {

    /** Those of {@code bringup} on 2,048 nodes with 8 NICs are half as many. */
    private static final int MOST_ROUTES_KEPT = 250_000;

    private final FabricMap map;
    private final List<StageAnalysis> stages;
    private final LinkStatus[] statuses;
    private final int[] transfers;
    private final long[] best;
    private final List<List<Integer>> routes = new ArrayList<>();
    private final Optional<LinkReport> report;

    LinkCoverage(FabricMap map, List<StageAnalysis> stages) {
        this.map = map;
        this.stages = stages;
        statuses = new LinkStatus[2 * map.cables().size()];
        Arrays.fill(statuses, LinkStatus.UNTESTED);
        transfers = new int[statuses.length];
        best = new long[statuses.length];
        List<StageAnalysis> routed = stages.stream()
                .filter(stage -> stage.layout().map().hasRoutes())
                .toList();
        routed.forEach(this::clear);
        routed.forEach(this::accuse);
        Optional<StageAnalysis> largest = routed.stream()
                .max(Comparator.comparingLong(
                        stage -> stage.stage().sizes().getLast().bytes()));
        largest.ifPresent(this::measure);
        List<CableResult> cables = IntStream.range(0, map.cables().size())
                .mapToObj(cable -> new CableResult(map.cables().get(cable), way(2 * cable), way(2 * cable + 1)))
                .toList();
        report = Optional.of(new LinkReport(
                        largest.map(stage -> stage.stage().name()).orElse(null),
                        cables,
                        routes.size() <= MOST_ROUTES_KEPT ? routes : List.of()))
                .filter(some -> !some.links().isEmpty());
    }

    /** Empty where no link is known. */
    Optional<LinkReport> report() {
        return report;
    }

    private void clear(StageAnalysis stage) {
        for (int link = 0; link < statuses.length; link++) {
            if (stage.counts(Symptom.SLOW).goodRowsOver(stage.layout().ofCables(link)) > 0
                    && !stage.references().areTooShort()) {
                statuses[link] = LinkStatus.GOOD;
            }
        }
    }

    private void accuse(StageAnalysis stage) {
        Layout layout = stage.layout();
        for (Fault fault : stage.faults()) {
            boolean sure = fault.isClear()
                    && (fault.part() instanceof Part.Link(int cable) ? !map.isAStandIn(cable) : !fault.isPartial());
            LinkStatus status = sure ? LinkStatus.BAD : LinkStatus.SUSPECT;
            (sure ? Stream.of(fault.accused()) : fault.candidates())
                    .flatMapToInt(accused -> cableLinks(stage, accused))
                    .map(link -> link - layout.ofCables(0))
                    .filter(link -> statuses[link] != LinkStatus.BAD)
                    .forEach(link -> statuses[link] = status);
        }
    }

    /** Those of a cable or of a switch above the leaves; for a leaf, those of its uplinks that nothing speaks for. */
    private IntStream cableLinks(StageAnalysis stage, Fault.Accused accused) {
        Layout layout = stage.layout();
        if (accused.part().leaf() == Part.ANY) {
            return Arrays.stream(layout.links(accused.part(), accused.direction()))
                    .filter(layout::isOfACable);
        }
        String leaf = layout.leafName(accused.part().leaf());
        return IntStream.range(0, statuses.length)
                .filter(link -> statuses[link] != LinkStatus.GOOD
                        && map.along(link).devices().contains(leaf))
                .map(layout::ofCables);
    }

    private void measure(StageAnalysis stage) {
        for (Result row : stage.rows()) {
            int[] route = stage.layout().route(row.transfer());
            Long speed = stage.references().telling(row).bytesPerSecond();
            if (route != null && speed != null && !stage.references().isDisturbed(row, row.outcome())) {
                for (int link : route) {
                    transfers[link]++;
                    best[link] = Math.max(best[link], speed);
                }
                if (route.length > 0 && routes.size() <= MOST_ROUTES_KEPT) {
                    routes.add(LinkReport.route(row.transfer(), route));
                }
            }
        }
    }

    private Way way(int link) {
        return new Way(statuses[link], transfers[link], best[link] == 0 ? null : best[link]);
    }

    List<String> notes() {
        long collided =
                stages.stream().mapToLong(stage -> stage.collided().size()).sum();
        Optional<String> why = map.doubt()
                .filter(doubt ->
                        doubt.reason() != RouteDoubt.DoubtReason.NO_SOURCE || report.isPresent() || collided > 0)
                .map(LinkCoverage::whyUnknown);
        boolean bundled = map.hasRoutes()
                && IntStream.range(0, map.cables().size())
                        .anyMatch(cable -> map.isAStandIn(cable)
                                && map.cables().get(cable).ends().size() == 2);
        return Stream.of(
                        report.map(LinkCoverage::tested),
                        why,
                        Optional.of(
                                        "The switches answer traces from one address each, so parallel cables count as one link, and a transfer may have missed one of them.")
                                .filter(_ -> bundled),
                        Optional.of(
                                        Words.count(collided, "low reading")
                                                + " may have shared a link with other flows. Their parts have done better, so they are ok, and marked as disturbed.")
                                .filter(_ -> collided > 0))
                .flatMap(Optional::stream)
                .toList();
    }

    private static String tested(LinkReport links) {
        int known = links.links().size();
        List<SwitchCable> untested = links.untested();
        return (known - untested.size()) + " of " + known
                + " links between switches were tested, counting each direction."
                + (untested.isEmpty() || untested.size() == known
                        ? ""
                        : " Not tested: " + Words.firstFew(untested) + ".");
    }

    private static String whyUnknown(RouteDoubt doubt) {
        return "The routes between switches are not known, so a bad cable there may be missed, and cannot be named: "
                + switch (doubt.reason()) {
                    case NO_SOURCE, SEVERAL_PATHS -> "no trace crossed a switch, and there is no --routes.";
                    case MUTE_SWITCHES -> "switches do not answer traces.";
                    case VARYING ->
                        "traces of one pair take different ways, as where switches hash on ports or route adaptively.";
                    case INCONSISTENT -> "the traces contradict each other or the cable list.";
                    case ONE_SPINE ->
                        "all traces seem to cross one spine, as they also do where switches answer from the port by which the answer leaves. A cable list with addresses tells which.";
                    case STALE_FILES ->
                        "--topology and --routes no longer fit the fabric (" + doubt.example() + "). Save both again.";
                    case ADAPTIVE ->
                        "no service level without adaptive routing was found, and traffic would avoid a bad cable.";
                    case CONTRADICTED -> "the transfers do not behave as their routes say.";
                };
    }
}

package linkproof.history.regression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.cause.PartNames;
import linkproof.fabric.End;
import linkproof.finding.Age;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.finding.Speed;
import linkproof.history.baseline.Baseline;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.Quantity;
import linkproof.history.baseline.RunFigures;
import linkproof.history.baseline.Series;
import linkproof.judge.Observation;
import linkproof.judge.Symptom;
import linkproof.locate.Fault;
import linkproof.locate.Locator;
import linkproof.record.RunRecord;
import linkproof.result.LinkReport;
import linkproof.result.LinkReport.LinkStatus;
import linkproof.result.LinkReport.OneWay;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.FabricMap;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;
import linkproof.topology.CableEnd;
import linkproof.topology.SwitchCable;
import linkproof.topology.Topology;

/**
 * Holds each link between switches to its own past. Its figure is the best transfer over it between NICs that have not
 * dropped themselves, and the locator tells the link that has dropped from those that only share its transfers.
 */
public final class LinkDrops {

    private final RunRecord run;
    private final RunFigures figures;
    private final Map<String, Baseline> baselines;
    private final LinkReport report;
    private final Map<Transfer, int[]> routes;
    private final Map<Integer, OneWay> links = new LinkedHashMap<>();
    private final Map<Integer, LongSummaryStatistics> readings = new HashMap<>();
    private final List<Result> rows = new ArrayList<>();
    private final Set<Integer> dropped = new HashSet<>();

    /** What a link read in this run, and its baseline from now on. */
    public record Learnt(long value, Baseline baseline) {}

    /** @param baselines those of {@link #series}, by {@link #name} */
    LinkDrops(RunRecord run, RunFigures figures, Collection<Comparison> ofNics, Map<String, Baseline> baselines) {
        this.run = run;
        this.figures = figures;
        this.baselines = baselines;
        report = Objects.requireNonNullElse(run.conclusion().links(), new LinkReport(null, List.of(), List.of()));
        routes = report.routesByTransfer();
        report.links().forEach(link -> links.put(link.number(), link));
        Set<End> fallen = ofNics.stream()
                .filter(nic -> nic.dropped() || !nic.figure().passed())
                .map(nic -> nic.figure().end())
                .collect(Collectors.toSet());
        series(run, figures).map(figures::rows).orElse(List.of()).stream()
                .filter(row -> routes.containsKey(row.transfer())
                        && row.outcome().bytesPerSecond() != null
                        && !fallen.contains(row.src())
                        && !fallen.contains(row.dst()))
                .forEach(this::read);
        readings.keySet().stream()
                .filter(link -> expected(link) > 0
                        && best(link)
                                < expected(link)
                                        * figures.floor(series(run, figures).orElseThrow(), expected(link)))
                .forEach(dropped::add);
    }

    /** The best reading of each link that a run has one for, by its name. */
    public static Map<String, Long> figures(RunRecord run, RunFigures figures) {
        Map<String, Long> best = new LinkedHashMap<>();
        new LinkDrops(run, figures, List.of(), Map.of()).learnt().forEach((name, link) -> best.put(name, link.value));
        return best;
    }

    /** The one in which the run measured its links. */
    public static Optional<Series> series(RunRecord run, RunFigures figures) {
        return Optional.ofNullable(run.conclusion().links())
                .flatMap(links -> Series.largestOfEach(figures.series()).stream()
                        .filter(series -> series.stage().equals(links.stage()))
                        .findFirst());
    }

    private static String name(OneWay link) {
        return link.cable().ends().stream().map(CableEnd::key).collect(Collectors.joining(" > "));
    }

    private void read(Result row) {
        rows.add(row);
        for (int link : Objects.requireNonNull(routes.get(row.transfer()))) {
            if (links.containsKey(link)) {
                row.history().stream()
                        .flatMap(attempt -> Stream.ofNullable(attempt.bytesPerSecond()))
                        .forEach(readings.computeIfAbsent(link, _ -> new LongSummaryStatistics())::accept);
            }
        }
    }

    private long best(int link) {
        return Objects.requireNonNull(readings.get(link)).getMax();
    }

    private Baseline baseline(int link) {
        return baselines.getOrDefault(name(Objects.requireNonNull(links.get(link))), Baseline.NONE);
    }

    /** 0 until it has a baseline. */
    private long expected(int link) {
        return Objects.requireNonNullElse(baseline(link).value(Quantity.BYTES_PER_SECOND), 0L);
    }

    List<Finding> findings() {
        if (dropped.isEmpty()) {
            return List.of();
        }
        Layout layout = new Layout(
                run.header().inventory(),
                FabricMap.recorded(
                        new Topology(run.header().topology()),
                        report.cables().stream()
                                .map(LinkReport.CableResult::cable)
                                .toList(),
                        routes));
        Locator locator = new Locator(layout, List.of(Symptom.SLOW));
        rows.forEach(row -> locator.add(Observation.of(
                row.transfer(),
                Arrays.stream(Objects.requireNonNull(routes.get(row.transfer())))
                                .anyMatch(dropped::contains)
                        ? Status.SLOW
                        : Status.OK,
                null)));
        // Their own baselines speak for the NICs.
        layout.ports().forEach(port -> locator.add(Observation.of(new Transfer(port, port), Status.OK, null)));
        return locator.explanation(Symptom.SLOW).faults().stream()
                .filter(fault -> fault.part().isAboveTheLeaves())
                .flatMap(fault -> finding(fault, layout).stream())
                .toList();
    }

    /** A lone reading may be noise, and it takes the next run to confirm it. */
    private Optional<Finding> finding(Fault fault, Layout layout) {
        Set<Integer> own = Arrays.stream(layout.links(fault.part(), fault.direction()))
                .map(link -> link - layout.ofCables(0))
                .boxed()
                .collect(Collectors.toSet());
        List<Integer> down = fault.rows().stream()
                .flatMap(row -> Arrays.stream(Objects.requireNonNull(routes.get(row.transfer())))
                        .boxed())
                .filter(link -> dropped.contains(link) && (!fault.isOfCables() || own.contains(link)))
                .distinct()
                .toList();
        PartNames names = new PartNames(layout);
        FindingDraft draft = Finding.of(Kind.REGRESSION, "slow");
        List<SwitchCable> alike = fault.candidates()
                .flatMap(accused -> accused.part() instanceof Part.Link(int cable)
                        ? Stream.of(layout.map().cables().get(cable))
                        : Stream.empty())
                .toList();
        if (alike.size() > 1) {
            draft.suspectLinks(alike)
                    .suspectSwitches(alike.stream()
                            .flatMap(cable -> cable.devices().stream())
                            .distinct()
                            .toList());
        } else {
            names.name(fault.accused(), draft);
        }
        return down.stream()
                .min(Comparator.comparingDouble(link -> (double) best(link) / expected(link)))
                .filter(worst -> fault.rows().size() > 1
                        || Objects.requireNonNull(readings.get(worst)).getCount() > 1
                        || baseline(worst).doubted())
                .map(worst -> draft.showing(new Figures.LinkDropped(
                        alike.size() > 1 ? null : names.place(fault.part()),
                        down.size(),
                        series(run, figures).orElseThrow().title(),
                        new Speed.ByRate(best(worst), expected(worst), Speed.HeldTo.BASELINE),
                        (int) Objects.requireNonNull(readings.get(worst)).getCount(),
                        Age.day(baseline(worst).lastGood()))))
                .map(this::besideTheRunsOwn);
    }

    private Finding besideTheRunsOwn(Finding drop) {
        return run.conclusion().findings().stream()
                .filter(other -> (other.kind() == Kind.LINK || other.kind() == Kind.SWITCH)
                        && other.cause().matches("slow|lossy"))
                .filter(other -> drop.switchName() == null
                        ? !Collections.disjoint(keys(other), keys(drop))
                        : drop.switchName().equals(other.switchName()))
                .findFirst()
                .map(drop::sameFaultAs)
                .orElse(drop);
    }

    private static Set<String> keys(Finding finding) {
        return finding.cables().stream().map(SwitchCable::key).collect(Collectors.toSet());
    }

    /** Whether this run has shown the cables of a finding to be good. Empty for a finding that is of none. */
    Optional<Boolean> clears(Finding finding) {
        Set<String> keys = keys(finding);
        List<OneWay> own = links.values().stream()
                .filter(link -> keys.contains(link.cable().key())
                        || (finding.host() == null && link.cable().devices().contains(finding.switchName())))
                .toList();
        if (own.isEmpty()
                && finding.cables().stream().noneMatch(cable -> cable.ends().size() == 2)) {
            return Optional.empty();
        }
        // The last hops before a dead cable are not its ends, so all links must be good.
        Collection<OneWay> owed = own.isEmpty() && finding.cause().equals("unreachable") ? links.values() : own;
        return Optional.of(!owed.isEmpty()
                && owed.stream()
                        .allMatch(link -> link.result().status() == LinkStatus.GOOD
                                && !dropped.contains(link.number())
                                && (finding.kind() != Kind.REGRESSION || readings.containsKey(link.number()))));
    }

    /** By the links' names. A figure enters its baseline only if its link passed. */
    public Map<String, Learnt> learnt() {
        Map<String, Learnt> learnt = new LinkedHashMap<>();
        links.values().stream()
                .filter(link -> readings.containsKey(link.number()))
                .forEach(link -> {
                    int number = link.number();
                    boolean good = !dropped.contains(number)
                            && link.result().status() == LinkStatus.GOOD
                            && run.conclusion().stopped() == null;
                    learnt.put(
                            name(link),
                            new Learnt(
                                    best(number),
                                    good
                                            ? baseline(number)
                                                    .withGood(
                                                            best(number),
                                                            run.header().started())
                                            : baseline(number).doubting(dropped.contains(number))));
                });
        return learnt;
    }
}

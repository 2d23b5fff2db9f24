package linkproof.history.regression;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Port;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.Figure;
import linkproof.history.baseline.Level;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.RunFigures;
import linkproof.history.baseline.Series;
import linkproof.judge.Observation;
import linkproof.judge.Symptom;
import linkproof.locate.Fault;
import linkproof.locate.Locator;
import linkproof.record.RunRecord;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;

/**
 * Explains a run's drops with few parts. What has fallen together is one regression, as an evenly slow fabric is one
 * finding. The rest goes to the locator, with each row judged by the baselines of its ends.
 */
final class Attribution {
    private final RunRecord run;
    private final RunFigures figures;
    private final Map<Figure, Comparison> comparisons;
    private final Layout layout;
    private final Set<String> badHosts;

    /** For each NIC whose drops have been located, the part that they are of. */
    private final Map<NicName, Part> located = new HashMap<>();

    Attribution(RunRecord run, RunFigures figures, Map<Figure, Comparison> comparisons, Layout layout) {
        this.run = run;
        this.figures = figures;
        this.comparisons = comparisons;
        this.layout = layout;
        badHosts = run.conclusion().hosts().stream()
                .filter(host -> host.status() == Standing.BAD)
                .map(HostStatus::host)
                .collect(Collectors.toSet());
    }

    List<Regression> explain() {
        // First those that stand out, since in a small ring one slow NIC is at an end of most flows.
        locate(Level.bySeries(comparisons.values()).stream()
                .filter(level -> !level.sags())
                .flatMap(level -> level.byRail().stream())
                .filter(rail -> !rail.sags())
                .flatMap(rail -> rail.drops().stream()));
        List<Regression> regressions = new ArrayList<>(shared(Level.bySeries(comparisons.values().stream()
                .filter(track -> !isExplained(track))
                .toList())));
        Set<Figure> inShared = regressions.stream()
                .flatMap(regression -> regression.drops().stream())
                .map(Comparison::figure)
                .collect(Collectors.toSet());
        List<Comparison> rest = comparisons.values().stream()
                .filter(track -> track.dropped() && !inShared.contains(track.figure()))
                .toList();
        locate(rest.stream());
        regressions.addAll(ofLocatedParts(rest));
        List<Comparison> unclear = rest.stream()
                .filter(drop -> !isExplained(drop) && isConfirmed(drop))
                .toList();
        if (!unclear.isEmpty()) {
            regressions.add(new Regression(null, unclear, List.of()));
        }
        return regressions;
    }

    private List<Regression> shared(List<Level> levels) {
        if (levels.stream().anyMatch(this::fell)) {
            return List.of(Regression.ofMany(new Part.Fabric(Part.ANY), levels));
        }
        return levels.stream()
                .flatMap(level -> level.byRail().stream())
                .collect(Collectors.groupingBy(
                        rail -> rail.tracks().getFirst().figure().end().rail(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(rail -> rail.getValue().stream().anyMatch(this::fell))
                .map(rail -> Regression.ofMany(new Part.Fabric(rail.getKey()), rail.getValue()))
                .toList();
    }

    /** The two ends of one flow are one reading, and no more than one pair. */
    private boolean fell(Level level) {
        return level.fell()
                && (level.drops().size() > 2
                        || level.drops().size() == level.tracks().size());
    }

    /** Series by series, so that a part found in one explains its partners' drops in the next. */
    private void locate(Stream<Comparison> drops) {
        Map<Series, List<Comparison>> bySeries = drops.collect(Collectors.groupingBy(Comparison::series));
        for (Series series : figures.series()) {
            Set<Figure> open = bySeries.getOrDefault(series, List.of()).stream()
                    .filter(drop -> isConfirmed(drop) && !isBlamedElsewhere(drop) && !isExplained(drop))
                    .map(Comparison::figure)
                    .collect(Collectors.toSet());
            if (!open.isEmpty()) {
                Locator locator = new Locator(layout, List.of(Symptom.SLOW));
                figures.all().stream()
                        .filter(figure -> figure.track().series().equals(series))
                        .flatMap(figure ->
                                figure.partners().stream().flatMap(partner -> observe(figure, partner, open).stream()))
                        .forEach(locator::add);
                locator.explanation(Symptom.SLOW).faults().stream()
                        .filter(Fault::isClear)
                        .forEach(fault -> note(fault, open));
            }
        }
    }

    /** A drop is seen to lie at its own end where the partner was able to do better. */
    private Optional<Observation> observe(Figure figure, Figure partner, Set<Figure> open) {
        boolean sending = figure.track().isSending();
        Transfer outward = new Transfer(figure.end().port(), partner.end().port());
        Transfer transfer = sending ? outward : outward.reversed();
        Comparison own = comparisons.get(figure);
        Comparison theirs = comparisons.get(partner);
        if (own == null || !own.dropped()) {
            return Optional.of(Observation.of(transfer, Status.OK, null))
                    .filter(_ -> own != null && (theirs == null || !theirs.dropped()));
        }
        boolean able = own.isReachedBy(partner.value()) || (theirs != null && !theirs.dropped());
        return Optional.of(Observation.of(transfer, Status.SLOW, able ? (sending ? Side.SRC : Side.DST) : null))
                .filter(_ -> open.contains(figure)
                        && !located.containsKey(partner.track().nic()));
    }

    private void note(Fault fault, Set<Figure> open) {
        Set<Port> ports = Set.copyOf(layout.ports(fault.part()));
        open.stream()
                .filter(figure -> ports.contains(figure.end().port()))
                .forEach(figure -> located.put(
                        figure.track().nic(),
                        fault.part().isOnOneNode()
                                ? new Part.OneNic(figure.end().port())
                                : fault.part()));
    }

    /** Under load or in a run cut short, a lone reading may be noise, and it takes the next run to confirm it. */
    private boolean isConfirmed(Comparison drop) {
        boolean hadItsChance = !drop.series().isLoaded() && run.conclusion().stopped() == null;
        return hadItsChance || drop.figure().readings() > 1 || drop.baseline().doubted();
    }

    /** The run itself saw these rows fail and, after its retests, did not accuse the host. */
    private boolean isBlamedElsewhere(Comparison drop) {
        return !drop.figure().passed() && !badHosts.contains(drop.nic().host());
    }

    private boolean isExplained(Comparison track) {
        return located.containsKey(track.nic())
                || track.figure().partners().stream()
                        .allMatch(partner -> located.containsKey(partner.track().nic()));
    }

    /** The NICs of a node may have dropped in different series, and are one part all the same. */
    private List<Regression> ofLocatedParts(List<Comparison> drops) {
        Map<Integer, Long> nicsByRank = located.values().stream()
                .filter(Part::isOnOneNode)
                .collect(Collectors.groupingBy(Part::rank, Collectors.counting()));
        Map<Part, List<Comparison>> byPart = new LinkedHashMap<>();
        for (Comparison drop :
                drops.stream().sorted(Comparator.comparing(Comparison::nic)).toList()) {
            Part part = located.get(drop.nic());
            if (part != null) {
                boolean wholeNode = layout.rails() > 1 && nicsByRank.getOrDefault(part.rank(), 0L) == layout.rails();
                byPart.computeIfAbsent(wholeNode ? new Part.OneNode(part.rank()) : part, _ -> new ArrayList<>())
                        .add(drop);
            }
        }
        return byPart.entrySet().stream()
                .map(entry -> new Regression(entry.getKey(), entry.getValue(), List.of()))
                .toList();
    }
}

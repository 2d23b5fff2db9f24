package linkproof.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.history.Regression.Extent;
import linkproof.record.RunRecord;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;

/**
 * Explains a run's drops with few parts. Every transfer has two ends, so a drop names its NIC only if a partner was
 * able to do better; and what has fallen together is one regression.
 */
final class Attribution {
    private final RunRecord run;
    private final Map<Figure, Comparison> comparisons;
    private final Set<String> badHosts;
    private final Set<NicName> named = new HashSet<>();

    private Attribution(RunRecord run, Map<Figure, Comparison> comparisons) {
        this.run = run;
        this.comparisons = comparisons;
        badHosts = run.conclusion().hosts().stream()
                .filter(host -> host.status() == Standing.BAD)
                .map(HostStatus::host)
                .collect(toSet());
    }

    static List<Regression> of(RunRecord run, Map<Figure, Comparison> comparisons) {
        boolean anyDrop = comparisons.values().stream().anyMatch(Comparison::dropped);
        return anyDrop ? new Attribution(run, comparisons).explain() : List.of();
    }

    private List<Regression> explain() {
        // First those that stand out, since in a small ring one slow NIC is at an end of most flows.
        name(Level.bySeries(comparisons.values()).stream()
                .filter(level -> !level.sags())
                .flatMap(level -> level.byRail().stream())
                .filter(rail -> !rail.sags())
                .flatMap(rail -> rail.drops().stream()));
        List<Level> levels = Level.bySeries(comparisons.values().stream()
                .filter(track -> !isExplained(track))
                .toList());
        List<Regression> regressions = new ArrayList<>(shared(levels));
        Set<Figure> inShared = regressions.stream()
                .flatMap(regression -> regression.drops().stream())
                .map(Comparison::figure)
                .collect(toSet());
        List<Comparison> rest = comparisons.values().stream()
                .filter(track -> track.dropped() && !inShared.contains(track.figure()))
                .toList();
        name(rest.stream().filter(drop -> !isExplained(drop)));
        regressions.addAll(ofNamedParts(rest));
        List<Comparison> unclear = rest.stream()
                .filter(drop -> !isExplained(drop) && isConfirmed(drop))
                .toList();
        if (!unclear.isEmpty()) {
            regressions.add(Regression.ofPart(Extent.UNCLEAR, unclear));
        }
        return regressions;
    }

    private List<Regression> shared(List<Level> levels) {
        if (levels.stream().anyMatch(this::fell)) {
            return List.of(Regression.ofMany(Extent.FABRIC, levels));
        }
        return levels.stream()
                .flatMap(level -> level.byRail().stream())
                .collect(groupingBy(
                        rail -> rail.tracks().getFirst().figure().end().rail(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(rail -> rail.stream().anyMatch(this::fell))
                .map(rail -> Regression.ofMany(Extent.RAIL, rail))
                .toList();
    }

    /** The two ends of one flow are one reading, and no more than one pair. */
    private boolean fell(Level level) {
        return level.fell()
                && (level.drops().size() > 2
                        || level.drops().size() == level.tracks().size());
    }

    private void name(Stream<Comparison> drops) {
        named.addAll(drops.filter(drop -> isConfirmed(drop) && hasAnAblePartner(drop) && !isBlamedElsewhere(drop))
                .map(Comparison::nic)
                .toList());
    }

    /** Under load or in a run cut short, a lone reading may be noise, and it takes the next run to confirm it. */
    private boolean isConfirmed(Comparison drop) {
        boolean hadItsChance = !drop.series().isLoaded() && run.conclusion().stopped() == null;
        return hadItsChance || drop.figure().readings() > 1 || drop.baseline().doubted();
    }

    private boolean hasAnAblePartner(Comparison drop) {
        return drop.figure().partners().stream().anyMatch(partner -> {
            Comparison theirs = comparisons.get(partner);
            return drop.isReachedBy(partner.value()) || (theirs != null && !theirs.dropped());
        });
    }

    /** The diagnosis saw these rows fail and, knowing the topology, did not accuse the host. */
    private boolean isBlamedElsewhere(Comparison drop) {
        return !drop.figure().passed() && !badHosts.contains(drop.nic().host());
    }

    private boolean isExplained(Comparison track) {
        return named.contains(track.nic())
                || track.figure().partners().stream()
                        .allMatch(partner -> named.contains(partner.track().nic()));
    }

    private List<Regression> ofNamedParts(List<Comparison> drops) {
        Map<String, List<Comparison>> byHost = drops.stream()
                .filter(drop -> named.contains(drop.nic()))
                .collect(groupingBy(drop -> drop.nic().host(), TreeMap::new, Collectors.toList()));
        List<Regression> regressions = new ArrayList<>();
        for (List<Comparison> ofHost : byHost.values()) {
            Map<NicName, List<Comparison>> byNic =
                    ofHost.stream().collect(groupingBy(Comparison::nic, TreeMap::new, Collectors.toList()));
            if (byNic.size() > 1
                    && byNic.size()
                            == run.header().inventory().getFirst().nics().size()) {
                regressions.add(Regression.ofPart(Extent.NODE, ofHost));
            } else {
                byNic.values().forEach(ofNic -> regressions.add(Regression.ofPart(Extent.NIC, ofNic)));
            }
        }
        return regressions;
    }
}

package linkproof.history.regression;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import linkproof.Median;
import linkproof.cause.PartNames;
import linkproof.finding.Age;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.FindingDraft;
import linkproof.finding.Severity;
import linkproof.finding.Speed;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.HardwareLog;
import linkproof.history.baseline.Level;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.Quantity;
import linkproof.history.baseline.Series;
import linkproof.record.RunRecord;
import linkproof.route.Part;

/** A regression as a finding: the part, how far it has dropped, and what changed with it. */
record RegressionFinding(Regression regression, HardwareLog hardware, RunRecord run, PartNames names) {
    private static final String SLOW = "slow";
    private static final int MOST_SUSPECTS = 8;

    /** The causes with which a run itself reports a part that has become slower. */
    private static final Set<String> OF_SLOWNESS = Set.of(SLOW, "rate", "pcie", "bond");

    private static final Comparator<Comparison> WORST_FIRST = Comparator.comparing(Comparison::measure)
            .thenComparing(drop -> drop.series().isLoaded())
            .thenComparingDouble(Comparison::share);

    Finding finding() {
        Finding own = draft().showing(figures());
        return run.conclusion().findings().stream()
                .filter(other -> showsTheSameFault(other, own))
                .findFirst()
                .map(own::sameFaultAs)
                .orElse(own);
    }

    private boolean showsTheSameFault(Finding other, Finding own) {
        boolean samePart = Objects.equals(other.host(), own.host())
                && (own.host() != null
                        ? other.nic() == null || other.nic().equals(own.nic())
                        : regression.part() != null
                                && other.src() == null
                                && Objects.equals(other.rail(), own.rail())
                                && Objects.equals(other.switchName(), own.switchName())
                                && (other.kind() == Finding.Kind.FABRIC
                                        || other.rail() != null
                                        || other.switchName() != null));
        return samePart
                && other.severity() == Severity.FAIL
                && OF_SLOWNESS.contains(other.cause())
                && other.kind() != Finding.Kind.REGRESSION
                && other.kind() != Finding.Kind.CONGESTION;
    }

    private FindingDraft draft() {
        Part part = regression.part();
        List<Finding.Suspect> suspects = regression.suspects();
        boolean few = suspects.size() <= MOST_SUSPECTS;
        FindingDraft slow = Finding.of(Finding.Kind.REGRESSION, SLOW);
        if (part == null) {
            return few ? slow.suspects(suspects) : Finding.of(Finding.Kind.REGRESSION, "scattered-" + SLOW);
        }
        if (part.isOnOneNode()) {
            return names.name(part, slow.direction(Regression.direction(regression.drops())));
        }
        return names.name(
                part,
                slow.suspects(few && (part.rail() != Part.ANY || part.leaf() != Part.ANY) ? suspects : List.of()));
    }

    private Figures.Dropped figures() {
        Comparison worst = Collections.min(regression.drops(), WORST_FIRST);
        List<Comparison> tracks = regression.levels().stream()
                .min(Comparator.comparing((Level level) -> level.series().measure())
                        .thenComparing(level -> level.series().isLoaded())
                        .thenComparingDouble(Level::share))
                .map(Level::tracks)
                .orElseGet(() -> regression.drops().stream()
                        .filter(drop ->
                                regression.isShared() ? drop.series().equals(worst.series()) : drop.equals(worst))
                        .toList());
        Series series = tracks.getFirst().series();
        long now =
                Median.of(tracks.stream().map(track -> track.figure().value()).toList());
        long before = Median.of(tracks.stream().map(Comparison::expected).toList());
        Map<NicName, Instant> lastGood = regression.drops().stream()
                .collect(Collectors.toMap(
                        Comparison::nic,
                        drop -> drop.baseline().lastGood(),
                        BinaryOperator.minBy(Instant::compareTo),
                        TreeMap::new));
        List<HardwareLog.Change> changes = new ArrayList<>();
        lastGood.forEach((nic, then) ->
                changes.addAll(hardware.changes(nic, then, run.header().started())));
        return new Figures.Dropped(
                Optional.ofNullable(regression.part()).map(names::place).orElse(null),
                Figures.Some.of(regression.nics()),
                Math.max(
                        regression.nics().size(),
                        tracks.stream().map(Comparison::nic).distinct().count()),
                series.title(),
                series.measure() == Quantity.LATENCY_NS
                        ? new Speed.ByLatency(now, before, Speed.HeldTo.BASELINE)
                        : new Speed.ByRate(now, before, Speed.HeldTo.BASELINE),
                regression.isShared()
                        ? null
                        : new Figures.Worst(
                                worst.figure().end(),
                                worst.track().direction(),
                                worst.figure().readings()),
                regression.series().stream()
                        .filter(other -> !other.equals(series))
                        .map(Series::title)
                        .toList(),
                Age.day(Collections.max(lastGood.values())),
                changes.isEmpty() ? null : HardwareLog.describe(changes));
    }
}

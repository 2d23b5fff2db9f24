package linkproof.history;

import static java.util.stream.Collectors.toMap;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.finding.FindingDraft;
import linkproof.result.Header;

/** A regression as a finding: the part, how far it has dropped, and what changed with it. */
record RegressionFinding(Regression regression, HardwareLog hardware, Header header) {
    private static final String SLOW = "slow";
    private static final int MOST_SUSPECTS = 8;
    private static final Comparator<Comparison> WORST_FIRST = Comparator.comparing(Comparison::measure)
            .thenComparing(drop -> drop.series().isLoaded())
            .thenComparingDouble(Comparison::share);

    Finding finding() {
        return draft().saying(String.join(" ", measured(), changed(), advice()));
    }

    private FindingDraft draft() {
        End first = regression.drops().getFirst().figure().end();
        List<Suspect> suspects = regression.suspects();
        boolean few = suspects.size() <= MOST_SUSPECTS;
        FindingDraft slow = Finding.of(Kind.REGRESSION, SLOW);
        return switch (regression.extent()) {
            case NIC -> slow.nic(first).direction(regression.direction());
            case NODE ->
                slow.node(Node.of(first.rank(), first.host(), List.of())).direction(regression.direction());
            case RAIL -> slow.rail(first.rail()).suspects(few ? suspects : List.of());
            case FABRIC -> slow;
            case UNCLEAR -> few ? slow.suspects(suspects) : Finding.of(Kind.REGRESSION, "scattered-" + SLOW);
        };
    }

    private String measured() {
        Comparison worst = Collections.min(regression.drops(), WORST_FIRST);
        List<NicName> nics = regression.nics();
        return switch (regression.extent()) {
            case NIC -> standing(worst) + inOtherStages(worst.series());
            case NODE ->
                "All " + nics.size() + " NICs of " + worst.nic().host() + " have dropped. " + standing(worst)
                        + inOtherStages(worst.series());
            case RAIL -> fallOf("Rail " + worst.figure().end().rail());
            case FABRIC -> fallOf("The whole fabric");
            case UNCLEAR ->
                "The evidence does not say which part is at fault in the drop of " + Words.count(nics.size(), "NIC")
                        + ": " + Words.firstFew(nics) + ". " + standing(worst) + inOtherStages(worst.series());
        };
    }

    private static String standing(Comparison drop) {
        Quantity measure = drop.measure();
        String doing = measure == Quantity.LATENCY_NS
                ? " has a latency of "
                : drop.track().isSending() ? " sends at " : " receives at ";
        return drop.nic() + doing + measure.format((double) drop.figure().value()) + " in "
                + drop.series().title() + ", the best of "
                + Words.count(drop.figure().readings(), "reading") + ": " + beside(measure, drop.share())
                + " its baseline of "
                + measure.format((double) drop.expected()) + ".";
    }

    private String fallOf(String part) {
        Level worst = Collections.min(
                regression.levels(),
                Comparator.comparing((Level level) -> level.series().measure())
                        .thenComparing(level -> level.series().isLoaded())
                        .thenComparingDouble(Level::share));
        Quantity measure = worst.series().measure();
        long now = Median.of(
                worst.tracks().stream().map(track -> track.figure().value()).toList());
        long before =
                Median.of(worst.tracks().stream().map(Comparison::expected).toList());
        return part + " has dropped: in " + worst.series().title() + ", the median NIC is at "
                + beside(measure, worst.share())
                + " its baseline (" + measure.format((double) now) + " against " + measure.format((double) before)
                + "), and "
                + nicCount(worst.drops()) + " of " + nicCount(worst.tracks()) + " NICs are beyond the tolerance."
                + inOtherStages(worst.series());
    }

    private static long nicCount(List<Comparison> tracks) {
        return tracks.stream().map(Comparison::nic).distinct().count();
    }

    private static String beside(Quantity measure, double share) {
        return measure == Quantity.LATENCY_NS
                ? String.format(Locale.ROOT, "%.1f times", 1 / share)
                : Words.percent(share) + " of";
    }

    private String inOtherStages(Series described) {
        List<String> others = regression.series().stream()
                .filter(series -> !series.equals(described))
                .map(Series::title)
                .toList();
        return others.isEmpty() ? "" : " The drop also shows in " + Words.firstFew(others) + ".";
    }

    private String changed() {
        Map<NicName, Instant> lastGood = regression.drops().stream()
                .collect(toMap(
                        Comparison::nic,
                        drop -> drop.baseline().lastGood(),
                        BinaryOperator.minBy(Instant::compareTo),
                        TreeMap::new));
        List<HardwareLog.Change> changes = new ArrayList<>();
        lastGood.forEach((nic, then) -> changes.addAll(hardware.changes(nic, then, header.started())));
        String since = " since the last good run, on " + Words.day(Collections.max(lastGood.values()));
        return changes.isEmpty()
                ? "No change of card, firmware, rate, PCIe link, MTU or UCX is on record" + since + "."
                : "Changed" + since + ": " + HardwareLog.describe(changes) + ".";
    }

    private String advice() {
        String check = switch (regression.extent()) {
            case NIC -> "Check its cable, switch port and PCIe slot.";
            case NODE -> "Check the node's BIOS, power and IOMMU settings, and what else runs on it.";
            case RAIL -> "Check the switches and cables of this rail.";
            case FABRIC ->
                "Check what all nodes share: switch settings, routing, flow control, drivers and other traffic.";
            case UNCLEAR -> "Check the switches and links that they share, or run bringup with more nodes.";
        };
        return check + " If the drop is intended, `linkproof history accept` makes it the new normal.";
    }
}

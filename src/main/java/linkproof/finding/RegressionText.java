package linkproof.finding;

import static linkproof.Words.count;

import java.util.Objects;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.finding.Figures.Dropped;
import linkproof.finding.Figures.Extent;
import linkproof.finding.Figures.Place;
import org.jspecify.annotations.Nullable;

/** The words for a drop against the history: how far it is, and what changed with it. */
final class RegressionText {
    private RegressionText() {}

    static String of(Finding finding, Dropped drop) {
        String since = " since the last good run, on " + drop.lastGood();
        return measured(finding, drop)
                + (drop.alsoIn().isEmpty() ? "" : " The drop also shows in " + Words.firstFew(drop.alsoIn()) + ".")
                + (drop.changes() == null
                        ? " No change of card, firmware, rate, PCIe link, MTU or UCX is on record" + since + ". "
                        : " Changed" + since + ": " + drop.changes() + ". ")
                + advice(drop.part())
                + " If the drop is intended, `linkproof history accept` makes it a history's new normal.";
    }

    static String of(Finding finding, Figures.LinkDropped drop) {
        String what = drop.part() == null
                ? "One of the suspects"
                : finding.cable()
                        .map(cable -> "The cable from " + cable)
                        .orElseGet(() -> TrafficText.opening(Objects.requireNonNull(drop.part()), finding));
        return what + " has dropped since the last good run, on " + drop.lastGood() + ": in " + drop.series() + ", "
                + (drop.links() == 1 ? "it carries " : "the worst of " + drop.links() + " links carries ")
                + FindingText.speed(drop.speed(), "its") + ", in the best of " + count(drop.readings(), "reading")
                + ". " + advice(drop.part())
                + " If the drop is intended, `linkproof history accept` makes it a history's new normal.";
    }

    private static String measured(Finding finding, Dropped drop) {
        Place part = drop.part();
        String speed = FindingText.speed(drop.speed(), "its");
        if (!(drop.worst() instanceof Figures.Worst(End nic, Direction direction, int readings))) {
            return TrafficText.opening(Objects.requireNonNull(part), finding) + " has dropped: in " + drop.series()
                    + ", the median NIC is at " + speed + ", and " + drop.nics().count() + " of " + drop.ofNics()
                    + " NICs are beyond the tolerance.";
        }
        String doing = drop.speed() instanceof Speed.ByLatency
                ? " has "
                : direction == Direction.SEND ? " sends at " : " receives at ";
        String worst = "In " + drop.series() + ", " + nic + doing + speed + ", in the best of "
                + count(readings, "reading") + ".";
        if (part == null) {
            return "The evidence does not say which part is at fault in the drop of "
                    + count(drop.nics().count(), "NIC") + ": " + drop.nics() + ". " + worst;
        }
        return part.scope() == Extent.NODE
                ? "All " + drop.nics().count() + " NICs of " + part.host() + " have dropped. " + worst
                : worst;
    }

    private static String advice(@Nullable Place part) {
        return switch (part == null ? Extent.PAIR : part.scope()) {
            case NIC -> "Check its cable, switch port and PCIe slot.";
            case NODE -> "Check the node's BIOS, power and IOMMU settings, and what else runs on it.";
            case LINK -> "Check the cable, its transceivers, and the rate and error counters of both ports.";
            case UPLINK, SWITCH -> "Check that switch's ports, uplinks, configuration and log.";
            case RAIL -> "Check the switches and cables of this rail.";
            case SPINE, FABRIC ->
                "Check what all nodes share: switch settings, routing, flow control, drivers and other traffic.";
            case PAIR -> "Check the switches and links that they share, or run bringup with more nodes.";
        };
    }
}

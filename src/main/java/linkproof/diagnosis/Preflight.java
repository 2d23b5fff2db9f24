package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.record.End;
import linkproof.record.Finding;
import linkproof.record.Finding.Kind;
import linkproof.units.Bandwidth;
import org.jspecify.annotations.Nullable;

/** The faults that the inventory shows without any traffic, as one finding for each part. */
public final class Preflight {
    /** A rate is a rail's own if this share reach it: two degraded ports of three are found, and one upgrade is not. */
    private static final double SHARE_THAT_SETS_THE_RATE = 0.25;

    private final @Nullable Long expectedRate;
    private final List<Votes<Long>> ratesByRail;
    private final List<Votes<String>> linkLayersByRail;

    private Preflight(List<Node> nodes, int rails, Settings settings) {
        expectedRate = settings.find(Keys.EXPECT_RATE)
                .map(rate -> Math.round(rate.bytesPerSecond() * 8))
                .orElse(null);
        ratesByRail = IntStream.range(0, rails)
                .mapToObj(rail -> peerRates(nodes, rail, settings))
                .toList();
        linkLayersByRail = IntStream.range(0, rails)
                .mapToObj(
                        rail -> new Votes<String>(onRail(nodes, rail), nic -> nic.software() ? null : nic.linkLayer()))
                .toList();
    }

    /**
     * The findings, given the nodes as the census left them and as they were when the run ended.
     *
     * @param atEnd the same list as {@code atStart} where nothing was measured
     */
    public static List<Finding> findings(List<Node> atStart, List<Node> atEnd, Settings settings) {
        int rails = atStart.stream().mapToInt(node -> node.nics().size()).max().orElse(0);
        Preflight preflight = new Preflight(atStart, rails, settings);
        List<Finding> findings = new ArrayList<>();
        List<Node> surviving = new ArrayList<>();
        for (int index = 0; index < atStart.size(); index++) {
            Node start = atStart.get(index);
            Node end = atEnd.get(index);
            Optional<Finding> whole = wholeNode(start, end);
            whole.ifPresent(findings::add);
            if (whole.isEmpty()) {
                surviving.add(start);
                IntStream.range(0, start.nics().size())
                        .forEach(rail -> preflight.nic(start, end, rail).ifPresent(findings::add));
            }
        }
        settings.find(Keys.EXPECT_NICS)
                .filter(expected -> expected != rails)
                .ifPresent(expected -> findings.add(Finding.of(Kind.PREFLIGHT, "nic-count")
                        .saying("The nodes have " + Roster.count(rails, "NIC") + " each, and --expect-nics says "
                                + expected + ". Check `lspci`, the driver, --nics and --exclude-nics.")));
        findings.addAll(new InventoryWarnings(surviving, settings).findings());
        return findings;
    }

    private static Optional<Finding> wholeNode(Node start, Node end) {
        String lost = start.lost() != null ? start.lost() : end.lost();
        if (lost != null) {
            return Optional.of(Finding.of(Kind.NODE, "lost")
                    .node(start)
                    .saying(Roster.node(start) + " is lost: " + sentence(lost)
                            + " Check that the node is up, its `dmesg`, and the launcher's log."));
        }
        if (RailPositions.isUnplaced(start)) {
            return Optional.of(Finding.of(Kind.PREFLIGHT, "nic-count")
                    .node(start)
                    .saying(problem(start.nics().getFirst())));
        }
        return Optional.empty();
    }

    /** All that is wrong with one NIC. The gravest fault gives the finding its cause. */
    private Optional<Finding> nic(Node start, Node end, int rail) {
        Nic nic = start.nics().get(rail);
        List<Flaw> flaws = Stream.of(
                        service(nic, end.nics().get(rail)),
                        linkLayer(nic, rail),
                        rate(nic, rail),
                        PcieLimit.shortfall(nic).map(text -> new Flaw(Kind.PREFLIGHT, "pcie", text)))
                .flatMap(Optional::stream)
                .toList();
        return flaws.stream()
                .findFirst()
                .map(gravest -> Finding.of(gravest.kind(), gravest.cause())
                        .nic(End.of(start, rail))
                        .saying(flaws.stream().map(Flaw::text).collect(Collectors.joining(" "))));
    }

    private static Optional<Flaw> service(Nic before, Nic after) {
        if (!before.isUp()) {
            String what = switch (before.state()) {
                case ABSENT -> " is missing. ";
                case DOWN -> " is down. ";
                case MISROUTED -> " is misrouted. ";
                case UNUSABLE, UP -> " cannot be used. ";
            };
            return Optional.of(new Flaw(Kind.PREFLIGHT, cause(before), before.name() + what + problem(before)));
        }
        if (!after.isUp()) {
            String text = before.name() + " went out of service during the run. " + problem(after);
            return Optional.of(new Flaw(Kind.NIC, after.isPresent() ? cause(after) : "port-down", text));
        }
        if (before.linkDowns() == null || after.linkDowns() == null || after.linkDowns() <= before.linkDowns()) {
            return Optional.empty();
        }
        return Optional.of(new Flaw(
                Kind.NIC,
                "flapped",
                "Its link went down " + Roster.count(after.linkDowns() - before.linkDowns(), "time")
                        + " during the run, and came back. Check its cable, transceivers and switch port."));
    }

    private static String cause(Nic outOfService) {
        return switch (outOfService.state()) {
            case ABSENT -> "absent";
            case DOWN -> "port-down";
            case MISROUTED -> "wrong-path";
            case UNUSABLE, UP -> "unusable";
        };
    }

    private Optional<Flaw> linkLayer(Nic nic, int rail) {
        Votes<String> layers = linkLayersByRail.get(rail);
        return layers.commonest()
                .filter(usual -> !nic.software() && nic.linkLayer() != null && !usual.equals(nic.linkLayer()))
                .map(usual -> new Flaw(
                        Kind.PREFLIGHT,
                        "link-layer",
                        "Its link layer is " + nic.linkLayer() + ", and " + layers.of(usual) + " of the "
                                + layers.total() + " ports on its rail have " + usual
                                + ". Check the port's link type, and the order of --nics."));
    }

    private Optional<Flaw> rate(Nic nic, int rail) {
        Long rate = NicGroups.rate(nic);
        if (rate == null) {
            return Optional.empty();
        }
        Optional<String> below = expectedRate != null && rate < expectedRate
                ? Optional.of("--expect-rate is " + bits(expectedRate))
                : ratesByRail
                        .get(rail)
                        .reachedBy(SHARE_THAT_SETS_THE_RATE)
                        .filter(usual -> rate < usual)
                        .map(usual -> "its peers run at " + bits(usual));
        return below.map(reference -> new Flaw(
                Kind.PREFLIGHT,
                "rate",
                "Its link runs at " + bits(rate) + "; " + reference
                        + ". Check its cable, and the speed and width set on its switch port."));
    }

    /** A port alone on its rail has the node's other ports for peers, unless the user chose them and may mix kinds. */
    private static Votes<Long> peerRates(List<Node> nodes, int rail, Settings settings) {
        Votes<Long> onRail = new Votes<>(onRail(nodes, rail), NicGroups::rate);
        return onRail.total() > 1 || settings.isSet(Keys.NICS)
                ? onRail
                : new Votes<>(
                        nodes.stream().flatMap(node -> node.nics().stream()).toList(), NicGroups::rate);
    }

    private static List<Nic> onRail(List<Node> nodes, int rail) {
        return nodes.stream()
                .flatMap(node -> node.nics().stream().skip(rail).limit(1))
                .toList();
    }

    private static String bits(long bitsPerSecond) {
        return Bandwidth.ofBitsPerSecond((double) bitsPerSecond).inBits();
    }

    private static String problem(Nic nic) {
        return sentence(Objects.requireNonNullElse(nic.problem(), "It is " + nic.state()));
    }

    private static String sentence(String text) {
        return text.endsWith(".") ? text : text + ".";
    }

    private record Flaw(Kind kind, String cause, String text) {}
}

package linkproof.preflight;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Pcie;
import linkproof.fabric.PcieLink;
import org.jspecify.annotations.Nullable;

/** The most that a NIC can carry, in bits a second: the least of its port and of every PCIe link up to the root. */
public final class Ceilings {
    /** InfiniBand up to QDR states its signalling rate, of which eight bits in ten are data. */
    private static final long QDR_BITS_PER_SECOND = 40_000_000_000L;

    /** What the headers of 256-byte PCIe packets and their acknowledgements leave for data. */
    private static final double PAYLOAD_SHARE_OF_PCIE = 0.88;

    private final boolean together;
    private final double[] usualBusByRail;

    /** @param together whether all the NICs of a node are at work at once, and so share the links that they have in common */
    public Ceilings(List<Node> nodes, boolean together) {
        this.together = together;
        usualBusByRail = IntStream.range(0, nodes.getFirst().nics().size())
                .mapToDouble(rail -> new Votes<Double>(
                                nodes, node -> busShare(node, node.nics().get(rail)))
                        .usualBest()
                        .orElse(Double.MAX_VALUE))
                .toArray();
    }

    /**
     * What a NIC should carry, or 0 where its rate says nothing. The PCIe limit is the one that is usual on its rail, so
     * that a limit of the design is excused and that of one node is not.
     */
    public long expected(Node node, int rail) {
        return (long) Math.min(port(node.nics().get(rail)), usualBusByRail[rail]);
    }

    private @Nullable Double busShare(Node node, Nic nic) {
        Pcie pcie = nic.pcie();
        if (pcie == null || pcie.links().isEmpty() || !nic.isUp()) {
            return null;
        }
        double share = PAYLOAD_SHARE_OF_PCIE * share(node, pcie.links());
        for (Pcie.Twin twin : pcie.twins()) {
            if (twin.driven()) {
                share += PAYLOAD_SHARE_OF_PCIE * share(node, twin.links());
            } else if (together) {
                share = Math.min(share, port(nic) / 2);
            }
        }
        return share;
    }

    private double share(Node node, List<PcieLink> links) {
        return links.stream()
                .mapToDouble(link -> link.bitsPerSecond()
                        / (together ? nicsBehind(node, link).size() : 1))
                .min()
                .orElse(0);
    }

    /** At least the NIC that the link was taken from, if that is up. */
    static List<Nic> nicsBehind(Node node, PcieLink link) {
        String slot = link.slot();
        return node.nics().stream()
                .filter(nic -> nic.isUp()
                        && ways(nic).stream()
                                .flatMap(List::stream)
                                .anyMatch(own -> own.address().startsWith(slot)))
                .toList();
    }

    /** The port's data rate, or 0 where that says nothing. */
    static double port(Nic nic) {
        long rate = Objects.requireNonNullElse(nic.trueRate(), 0L);
        return "InfiniBand".equals(nic.linkLayer()) && rate <= QDR_BITS_PER_SECOND ? rate * 0.8 : rate;
    }

    /** What its PCIe links can carry after line coding, which no transfer can exceed. Null where they do not say. */
    static @Nullable Double bus(Nic nic) {
        List<List<PcieLink>> ways = ways(nic);
        return ways.isEmpty()
                ? null
                : ways.stream()
                        .mapToDouble(way -> narrowest(way).bitsPerSecond())
                        .sum();
    }

    /** The links from each of its functions up to the root. */
    static List<List<PcieLink>> ways(Nic nic) {
        Pcie pcie = nic.pcie();
        return pcie == null
                ? List.of()
                : Stream.concat(Stream.of(pcie.links()), pcie.twins().stream().map(Pcie.Twin::links))
                        .filter(way -> !way.isEmpty())
                        .toList();
    }

    static PcieLink narrowest(List<PcieLink> way) {
        return Collections.min(way, Comparator.comparingDouble(PcieLink::bitsPerSecond));
    }
}

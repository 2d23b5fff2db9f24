package linkproof.preflight;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import linkproof.Words;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.PcieLink;
import linkproof.finding.Finding;
import linkproof.units.Bandwidth;

/** Tells a PCIe link that is too slow for its port by a fault from one that is so by design. */
final class PcieCheck {
    private final List<Optional<Double>> usualByRail;

    PcieCheck(List<Node> nodes, int rails) {
        usualByRail = IntStream.range(0, rails)
                .mapToObj(rail -> new Votes<Double>(RailPositions.onRail(nodes, rail), Ceilings::bus).usualBest())
                .toList();
    }

    /** A link that several NICs are behind is the flaw of the first. */
    Optional<Flaw> flaw(Node node, int rail) {
        Nic nic = node.nics().get(rail);
        return faultyLink(nic, rail)
                .filter(link -> IntStream.range(0, rail)
                        .noneMatch(earlier -> faultyLink(node.nics().get(earlier), earlier)
                                .map(PcieLink::slot)
                                .equals(Optional.of(link.slot()))))
                .map(link -> Flaw.ofTheHost(
                        "pcie",
                        describe(nic, link, "Its") + peers(nic, rail) + alsoBehind(node, nic, link)
                                + " Check the slot, riser and BIOS with `lspci -vv -s " + link.address() + "`."));
    }

    /** One warning for all the NICs that their hosts hold back though nothing is broken. */
    Optional<Finding> limitOfTheDesign(List<Node> nodes) {
        List<End> limited = nodes.stream()
                .flatMap(node -> IntStream.range(0, node.nics().size())
                        .filter(rail -> isHeldBack(node.nics().get(rail))
                                && faultyLink(node.nics().get(rail), rail).isEmpty())
                        .mapToObj(rail -> End.of(node, rail)))
                .toList();
        return limited.stream().findFirst().map(first -> {
            Nic nic = nodes.stream()
                    .filter(node -> node.rank() == first.rank())
                    .findFirst()
                    .orElseThrow()
                    .nics()
                    .get(first.rail());
            return Finding.of(Finding.Kind.PREFLIGHT, "pcie")
                    .warning()
                    .saying("PCIe holds back " + Words.count(limited.size(), "NIC")
                            + " by design, and they are judged against that limit: "
                            + Words.firstFew(limited) + ". " + describe(nic, narrowest(nic), "The first one's")
                            + " Both ends of that link support no more.");
        });
    }

    private Optional<PcieLink> faultyLink(Nic nic, int rail) {
        if (!isHeldBack(nic)) {
            return Optional.empty();
        }
        double bus = Objects.requireNonNull(Ceilings.bus(nic));
        return Ceilings.ways(nic).stream()
                .flatMap(way -> way.stream()
                        .filter(link -> link.isDegraded()
                                && bus - Ceilings.narrowest(way).bitsPerSecond() + link.bitsPerSecond()
                                        < Ceilings.port(nic)))
                .min(Comparator.comparingDouble(PcieLink::bitsPerSecond))
                .or(() -> usualByRail.get(rail).filter(usual -> bus < usual).map(_ -> narrowest(nic)));
    }

    private static boolean isHeldBack(Nic nic) {
        Double bus = Ceilings.bus(nic);
        return bus != null && bus < Ceilings.port(nic);
    }

    private static PcieLink narrowest(Nic nic) {
        return Ceilings.narrowest(
                Ceilings.ways(nic).stream().flatMap(List::stream).toList());
    }

    private static String describe(Nic nic, PcieLink link, String whose) {
        boolean own = Ceilings.ways(nic).stream().anyMatch(way -> way.getFirst().equals(link));
        return whose + (own ? " PCIe link is " : " PCIe switch at " + link.address() + " has an uplink that is ") + link
                + ", which leaves it at most " + bits(Objects.requireNonNull(Ceilings.bus(nic))) + " of the port's "
                + bits(Ceilings.port(nic)) + ".";
    }

    private String peers(Nic nic, int rail) {
        return usualByRail
                .get(rail)
                .filter(usual -> usual > Objects.requireNonNull(Ceilings.bus(nic)))
                .map(usual -> " The links of its peers carry " + bits(usual) + ".")
                .orElse("");
    }

    private static String alsoBehind(Node node, Nic nic, PcieLink link) {
        List<Nic> others = Ceilings.nicsBehind(node, link).stream()
                .filter(other -> !other.equals(nic))
                .toList();
        return others.isEmpty() ? "" : " That link also carries " + Words.firstFew(others, Nic::name) + ".";
    }

    private static String bits(double bitsPerSecond) {
        return Bandwidth.ofBitsPerSecond(bitsPerSecond).inBits();
    }
}

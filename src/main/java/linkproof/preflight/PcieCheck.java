package linkproof.preflight;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.PcieLink;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Flaw;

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
                .map(link -> describe(node, rail, link));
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
            Node node = nodes.stream()
                    .filter(each -> each.rank() == first.rank())
                    .findFirst()
                    .orElseThrow();
            return Finding.of(Finding.Kind.PREFLIGHT, "pcie")
                    .warning()
                    .showing(new Figures.PcieByDesign(
                            Figures.Some.of(limited),
                            describe(node, first.rail(), narrowest(node.nics().get(first.rail())))));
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

    private Flaw.NarrowPcie describe(Node node, int rail, PcieLink link) {
        Nic nic = node.nics().get(rail);
        double bus = Objects.requireNonNull(Ceilings.bus(nic));
        return new Flaw.NarrowPcie(
                link,
                Ceilings.ways(nic).stream().noneMatch(way -> way.getFirst().equals(link)),
                Math.round(bus),
                Math.round(Ceilings.port(nic)),
                usualByRail
                        .get(rail)
                        .filter(usual -> usual > bus)
                        .map(Math::round)
                        .orElse(null),
                Ceilings.nicsBehind(node, link).stream()
                        .filter(other -> !other.equals(nic))
                        .map(Nic::name)
                        .toList());
    }
}

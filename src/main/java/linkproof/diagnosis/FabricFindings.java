package linkproof.diagnosis;

import static linkproof.Words.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.compact.Views;
import linkproof.diagnosis.Wiring.Gap;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.finding.FindingDraft;
import linkproof.preset.Keys;
import linkproof.result.Proof;
import linkproof.result.Result;

/** Findings that come from a stage as a whole, not from a part whose pairs stand out. */
final class FabricFindings {
    static final String ISOLATED_RAILS = "isolated-rails";
    static final String UNPROVEN = "unproven";
    static final String UNMEASURED = "unmeasured";

    private FabricFindings() {}

    static List<Finding> of(Evidence evidence, Analysis analysis) {
        List<Finding> findings = new ArrayList<>();
        analysis.wiring().miswired().keySet().stream()
                .collect(Collectors.groupingBy(Port::rank, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(ports -> findings.add(crossedCables(analysis, ports)));
        Stream.of(
                        isolatedRails(analysis),
                        EvenSlowness.of(evidence, analysis).map(EvenSlowness::finding),
                        unmeasured(analysis),
                        unproven(analysis))
                .forEach(finding -> finding.ifPresent(findings::add));
        return findings;
    }

    private static Finding crossedCables(Analysis analysis, List<Port> ports) {
        Layout layout = analysis.layout();
        String measured = ports.stream()
                .map(port -> layout.end(port) + " cannot reach its own rail, " + port.rail() + ", but reaches rail "
                        + analysis.wiring().miswired().get(port) + plannedCable(layout, port) + ". ")
                .collect(Collectors.joining());
        FindingDraft draft = Finding.of(Kind.CABLING, ports.size() > 1 ? "crossed" : "wrong-rail");
        List<Port> others = ports.stream()
                .flatMap(port -> analysis.wiring().equallyLikely(port).stream())
                .toList();
        if (!others.isEmpty()) {
            List<Suspect> suspects = Stream.concat(ports.stream(), others.stream())
                    .map(layout::end)
                    .map(end -> new Suspect(end.rank(), end.host(), end.nic(), null))
                    .toList();
            return draft.suspects(suspects)
                    .saying(
                            measured
                                    + "As many nodes are cabled the one way as the other, so either may be wrong. Check the cables of all suspects, and the order of --nics.");
        }
        End first = layout.end(ports.getFirst());
        return (ports.size() > 1 ? draft.node(layout.nodes().get(first.rank())) : draft.nic(first))
                .saying(measured + "Check where these cables are plugged in, and the order of this node's NICs.");
    }

    private static String plannedCable(Layout layout, Port port) {
        return layout.cable(port)
                .map(cable -> "; the topology puts it on " + cable.switchName()
                        + (cable.port() == null ? "" : " port " + cable.port()))
                .orElse("");
    }

    private static Optional<Finding> isolatedRails(Analysis analysis) {
        if (analysis.plannedAcrossGaps() == 0) {
            return Optional.empty();
        }
        List<String> gaps = analysis.wiring().gaps().stream()
                .sorted(Comparator.comparingInt(Gap::lowerRail).thenComparingInt(Gap::higherRail))
                .map(gap -> gap.lowerRail() + " and " + gap.higherRail())
                .toList();
        int rails = analysis.layout().rails();
        String which = gaps.size() == rails * (rails - 1) / 2 ? "any two rails" : "rails " + Words.firstFew(gaps);
        return Optional.of(
                Finding.of(Kind.FABRIC, ISOLATED_RAILS)
                        .saying(
                                "Nothing passes between " + which
                                        + ", though each carries traffic of its own. That leaves "
                                        + count(analysis.plannedAcrossGaps(), "pair")
                                        + " unmeasured. If the fabric is built so, run with --pairs rail; if not, check the routing between rails."));
    }

    private static Optional<Finding> unmeasured(Analysis analysis) {
        List<Result> owed = analysis.owed();
        return owed.stream()
                .findFirst()
                .map(first -> Finding.of(Kind.FABRIC, UNMEASURED)
                        .saying(count(owed.size(), "pair")
                                + " went unmeasured with no fault to account for it, such as " + first.src() + " to "
                                + first.dst() + ". Resume the run, or run again."));
    }

    private static Optional<Finding> unproven(Analysis analysis) {
        if (!analysis.stage().settings().get(Keys.REQUIRE_PROOF)) {
            return Optional.empty();
        }
        List<Result> rows = Views.where(analysis.rows(), FabricFindings::isUnproven);
        return rows.stream()
                .findFirst()
                .map(
                        first -> Finding.of(Kind.FABRIC, UNPROVEN)
                                .saying(
                                        "The NICs' counters could not prove the path of "
                                                + count(rows.size(), "measured pair") + ", such as "
                                                + first.src() + " to " + first.dst()
                                                + ", and --require-proof is set. Check that the ports' byte counters can be read and have not saturated."));
    }

    static boolean isUnproven(Result row) {
        return !row.probe() && row.outcome().path() == Proof.UNPROVEN;
    }
}

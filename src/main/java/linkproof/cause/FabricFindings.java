package linkproof.cause;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.finding.FindingDraft;
import linkproof.judge.Symptom;
import linkproof.locate.Evidence;
import linkproof.locate.Fault;
import linkproof.locate.StageAnalysis;
import linkproof.locate.Wiring.Gap;
import linkproof.preset.Keys;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.retest.MorePaths;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.topology.Topology;

/** Findings that come from a stage as a whole, not from a part whose pairs stand out. */
final class FabricFindings {

    private FabricFindings() {}

    static List<Finding> of(Evidence evidence, StageAnalysis analysis, boolean finished) {
        List<Finding> findings = new ArrayList<>();
        analysis.wiring().miswired().keySet().stream()
                .collect(Collectors.groupingBy(Port::rank, TreeMap::new, Collectors.toList()))
                .values()
                .forEach(ports -> findings.add(crossedCables(analysis, ports)));
        Stream.of(
                        isolatedRails(analysis),
                        MorePaths.of(evidence, analysis)
                                .map(slow -> new Suspects(analysis.layout())
                                        .addMembers(new Fault.Accused(new Part.Fabric(Part.ANY), Direction.BOTH))
                                        .listIn(Finding.of(Kind.FABRIC, Symptom.SLOW.toString()))
                                        .showing(slow.figures())),
                        lacking("unmeasured", finished ? analysis.owed() : List.of()),
                        lacking(
                                "too-short",
                                analysis.references().missesItsLimit()
                                        ? analysis.rows()
                                                .where(row -> row.outcome().isTooShort())
                                        : List.of()),
                        lacking(
                                "unproven",
                                analysis.stage().settings().get(Keys.REQUIRE_PROOF)
                                        ? analysis.rows().where(FabricFindings::isUnproven)
                                        : List.of()))
                .forEach(finding -> finding.ifPresent(findings::add));
        return findings;
    }

    private static Finding crossedCables(StageAnalysis analysis, List<Port> ports) {
        Layout layout = analysis.layout();
        Figures figures = new Figures.Miswired(ports.stream()
                .map(port -> new Figures.Plug(
                        layout.end(port),
                        Objects.requireNonNull(analysis.wiring().miswired().get(port)),
                        layout.cable(port).map(Topology.Cable::switchName).orElse(null),
                        layout.cable(port).map(Topology.Cable::port).orElse(null)))
                .toList());
        FindingDraft draft = Finding.of(Kind.CABLING, ports.size() > 1 ? "crossed" : "wrong-rail");
        List<Port> others = ports.stream()
                .flatMap(port -> analysis.wiring().equallyLikely(port).stream())
                .toList();
        if (!others.isEmpty()) {
            List<Suspect> suspects = Stream.concat(ports.stream(), others.stream())
                    .map(layout::end)
                    .map(end -> new Suspect(end.rank(), end.host(), end.nic(), null))
                    .toList();
            return draft.suspects(suspects).showing(figures);
        }
        End first = layout.end(ports.getFirst());
        return (ports.size() > 1 ? draft.node(layout.nodes().get(first.rank())) : draft.nic(first)).showing(figures);
    }

    private static Optional<Finding> isolatedRails(StageAnalysis analysis) {
        if (analysis.plannedAcrossGaps() == 0) {
            return Optional.empty();
        }
        List<List<Integer>> gaps = analysis.wiring().gaps().stream()
                .sorted(Comparator.comparingInt(Gap::lowerRail).thenComparingInt(Gap::higherRail))
                .map(gap -> List.of(gap.lowerRail(), gap.higherRail()))
                .toList();
        int rails = analysis.layout().rails();
        return Optional.of(Finding.of(Kind.FABRIC, "isolated-rails")
                .showing(new Figures.IsolatedRails(
                        gaps.size() == rails * (rails - 1) / 2 ? List.of() : gaps, analysis.plannedAcrossGaps())));
    }

    private static Optional<Finding> lacking(String cause, List<Result> rows) {
        return rows.stream()
                .findFirst()
                .map(first -> (cause.equals("too-short")
                                ? Finding.of(Kind.FABRIC, cause).warning()
                                : Finding.of(Kind.FABRIC, cause))
                        .showing(new Figures.Lacking(rows.size(), first.src(), first.dst())));
    }

    private static boolean isUnproven(Result row) {
        return !row.probe() && row.outcome().path() == Proof.UNPROVEN;
    }
}

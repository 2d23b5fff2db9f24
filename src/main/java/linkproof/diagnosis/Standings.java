package linkproof.diagnosis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.preset.Keys;
import linkproof.record.End;
import linkproof.record.Finding;
import linkproof.record.HostStatus;
import linkproof.record.HostStatus.Standing;
import linkproof.record.Result;
import linkproof.record.Severity;

/**
 * What a run says about each host. It is bad if a failure names it, and good if each of its NICs passed in both
 * directions and nothing casts doubt on it.
 */
final class Standings {
    private final Layout layout;
    private final BitSet tried = new BitSet();
    private final BitSet doubted = new BitSet();
    private final BitSet named = new BitSet();

    private Standings(Layout layout) {
        this.layout = layout;
    }

    static List<HostStatus> of(Layout layout, List<Examination> stages, List<Finding> findings) {
        Standings standings = new Standings(layout);
        stages.forEach(stage -> standings.weigh(stage.analysis()));
        stages.stream().flatMap(stage -> stage.load().stream()).forEach(standings::weigh);
        boolean warningsFail = stages.stream()
                .anyMatch(stage -> stage.analysis().stage().settings().get(Keys.FAIL_ON) == Severity.WARN);
        findings.stream()
                .filter(finding -> warningsFail || finding.severity() == Severity.FAIL)
                .forEach(standings::weigh);
        Map<String, Standing> byHost = new LinkedHashMap<>();
        for (Node node : layout.nodes()) {
            byHost.merge(
                    node.host(),
                    standings.standing(node.rank()),
                    (one, other) -> one.compareTo(other) > 0 ? one : other);
        }
        return byHost.entrySet().stream()
                .map(host -> new HostStatus(host.getKey(), host.getValue()))
                .toList();
    }

    private void weigh(Analysis stage) {
        boolean needsProof = stage.stage().settings().get(Keys.REQUIRE_PROOF);
        BitSet passed = new BitSet();
        for (Result row : stage.rows()) {
            if (!Symptom.untried(row.outcome())) {
                tried.set(row.src().rank());
                tried.set(row.dst().rank());
            }
            if (stage.passes(row) && !(needsProof && FabricFindings.isUnproven(row))) {
                passed.set(layout.out(row.src().port()));
                passed.set(layout.in(row.dst().port()));
            }
        }
        // The earlier stage that accounts for such a row has cast its doubt, and has tried the other end.
        for (Result row : stage.accountedFor()) {
            passed.set(layout.out(row.src().port()));
            passed.set(layout.in(row.dst().port()));
        }
        layout.ports().stream()
                .filter(port -> !passed.get(layout.out(port)) || !passed.get(layout.in(port)))
                .forEach(this::doubt);
        stage.faults().stream()
                .flatMap(Fault::candidates)
                .forEach(accused -> stage.layout().ports(accused.part()).forEach(this::doubt));
        Arrays.stream(Symptom.values())
                .flatMap(symptom -> stage.cover(symptom).unexplained().stream())
                .forEach(row -> doubt(row.src(), row.dst()));
        if (stage.shortfall().isPresent()) {
            layout.ports().forEach(this::doubt);
        }
    }

    private void weigh(Load load) {
        load.rows().stream()
                .filter(row -> !Symptom.untried(row.outcome()))
                .forEach(row -> Stream.of(row.src(), row.dst()).forEach(end -> tried.set(end.rank())));
        load.suspects().forEach(row -> doubt(row.src(), row.dst()));
    }

    private void weigh(Finding finding) {
        if (finding.rank() != null) {
            (finding.severity() == Severity.FAIL ? named : doubted).set(finding.rank());
        }
        finding.suspects().forEach(suspect -> doubted.set(suspect.rank()));
        if (finding.src() != null && finding.dst() != null) {
            doubt(finding.src(), finding.dst());
        }
        if (finding.kind() == Finding.Kind.PREFLIGHT
                && finding.rank() == null
                && finding.suspects().isEmpty()) {
            doubted.set(0, layout.nodes().size());
        }
    }

    private void doubt(End one, End other) {
        Stream.of(one, other).map(End::port).forEach(this::doubt);
    }

    private void doubt(Port port) {
        doubted.set(port.rank());
    }

    private Standing standing(int rank) {
        if (named.get(rank)) {
            return Standing.BAD;
        }
        if (!tried.get(rank)) {
            return Standing.UNTESTED;
        }
        boolean whole = layout.ports(Part.node(rank)).size() == layout.rails();
        return whole && !doubted.get(rank) ? Standing.GOOD : Standing.INCONCLUSIVE;
    }
}

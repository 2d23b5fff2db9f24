package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import linkproof.record.Finding;
import linkproof.record.HostStatus;
import linkproof.record.Result;
import linkproof.record.Severity;

/**
 * What a run's evidence comes to.
 *
 * @param rejudged the rows in which an attempt's status changes, to slow or back
 * @param findings all of them, preflight's included, failures first
 * @param hosts each host name once
 * @param notes what was judged and covered, a sentence each
 */
public record Diagnosis(
        List<Result> rejudged,
        List<Finding> findings,
        List<HostStatus> hosts,
        List<String> notes,
        boolean speedJudged) {

    public static Diagnosis of(Evidence evidence) {
        Layout layout = new Layout(evidence.nodes(), evidence.topology());
        List<Analysis> stages = evidence.stages().stream()
                .map(stage -> new Analysis(evidence, stage, layout))
                .toList();
        List<Finding> findings = findings(evidence, stages);
        return new Diagnosis(
                stages.stream()
                        .flatMap(
                                stage -> stage.rows().stream().flatMap(row -> stage.yardstick().rejudged(row).stream()))
                        .toList(),
                findings,
                Standings.of(layout, stages, findings),
                Notes.on(evidence, layout, stages),
                stages.stream().anyMatch(stage -> stage.yardstick().judgesSpeed()));
    }

    private static List<Finding> findings(Evidence evidence, List<Analysis> stages) {
        List<Finding> findings = new ArrayList<>(evidence.preflight());
        Set<Sameness> inEarlierStages = new HashSet<>();
        for (Analysis stage : stages) {
            List<Finding> found = new ArrayList<>(FabricFindings.of(stage));
            for (Fault fault : stage.faults()) {
                found.add(new FaultFinding(stage, fault).finding());
                stage.foreseen(fault).ifPresent(findings::remove);
            }
            found.addAll(PairFindings.of(stage));
            found.addAll(new Recoveries(stage).warnings());
            found.removeIf(finding -> inEarlierStages.contains(new Sameness(finding)));
            found.stream().map(Sameness::new).forEach(inEarlierStages::add);
            findings.addAll(found);
        }
        findings.sort(Comparator.comparing(Finding::severity).reversed());
        return List.copyOf(findings);
    }

    /** A fault that several stages show is one finding. */
    private record Sameness(String id, Severity severity) {
        Sameness(Finding finding) {
            this(finding.id(), finding.severity());
        }
    }
}

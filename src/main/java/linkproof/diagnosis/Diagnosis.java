package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.Result;

/**
 * What a run's evidence comes to.
 *
 * @param rejudged the rows in which an attempt's status changes, to slow or back; they may be millions, so each is made as it is taken
 * @param findings all of them, preflight's included, failures first
 * @param notes what was judged and covered, a sentence each
 */
public record Diagnosis(Stream<Result> rejudged, List<Finding> findings, List<String> notes, boolean speedJudged) {

    /** The episodes are those of each stage that ran for a set time. */
    public static Diagnosis of(Evidence evidence, List<Episodes> episodes) {
        Layout layout = new Layout(evidence.nodes(), evidence.topology());
        List<Examination> stages = examine(evidence);
        List<Finding> findings = findings(evidence, stages);
        for (Episodes ofAStage : episodes) {
            findings = ofAStage.addTo(findings);
        }
        return new Diagnosis(
                stages.stream().flatMap(Examination::rejudged),
                findings.stream()
                        .sorted(Comparator.comparing(Finding::severity).reversed())
                        .toList(),
                Notes.on(evidence, layout, stages),
                stages.stream().anyMatch(stage -> stage.analysis().yardstick().judgesSpeed()));
    }

    private static List<Examination> examine(Evidence evidence) {
        List<Examination> examined = new ArrayList<>();
        KnownFaults known = KnownFaults.NONE;
        for (Stage stage : evidence.stages().stream()
                .flatMap(each -> each.atEachSize().stream())
                .toList()) {
            examined.add(Examination.of(evidence, stage, known));
            known = known.with(examined.getLast().analysis());
        }
        return examined;
    }

    private static List<Finding> findings(Evidence evidence, List<Examination> stages) {
        List<Finding> findings = new ArrayList<>(evidence.preflight());
        Set<Sameness> inEarlierStages = new HashSet<>();
        boolean hostMemoryJudged = false;
        for (Examination examination : stages) {
            Analysis stage = examination.analysis();
            List<Finding> found = new ArrayList<>(FabricFindings.of(evidence, stage));
            for (Fault fault : stage.faults()) {
                found.add(new FaultFinding(stage, fault, hostMemoryJudged).finding());
                stage.foreseen(fault).ifPresent(findings::remove);
            }
            found.addAll(PairFindings.of(stage));
            found.addAll(new Recoveries(stage).warnings());
            examination.load().map(Congestion::findings).ifPresent(found::addAll);
            found.removeIf(finding -> inEarlierStages.contains(new Sameness(finding)));
            found.stream().map(Sameness::new).forEach(inEarlierStages::add);
            findings.addAll(found);
            hostMemoryJudged |= !stage.stage().usesGpu()
                    && stage.stage().measure() == Measure.BANDWIDTH
                    && stage.yardstick().judgesSpeed();
        }
        return findings;
    }

    /** A fault that several stages show is one finding. */
    private record Sameness(String id, Severity severity) {
        Sameness(Finding finding) {
            this(finding.id(), finding.severity());
        }
    }
}

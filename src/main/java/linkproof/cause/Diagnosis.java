package linkproof.cause;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.judge.Symptom;
import linkproof.locate.Evidence;
import linkproof.locate.ExaminedStage;
import linkproof.locate.Fault;
import linkproof.locate.KnownFaults;
import linkproof.locate.StageAnalysis;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.LinkReport;
import linkproof.result.Result;
import linkproof.route.Layout;

/**
 * What a run's evidence comes to.
 *
 * @param rejudged the rows in which an attempt's status changes, to slow or back; they may be millions, so each is made as it is taken
 * @param findings all of them, preflight's included, failures first
 * @param notes what was judged and covered, a sentence each
 */
public record Diagnosis(
        Stream<Result> rejudged,
        List<Finding> findings,
        List<String> notes,
        boolean speedJudged,
        Optional<LinkReport> links) {
    /** Ends a note, which a history that has baselines to judge by takes out. */
    public static final String SPEED_NOT_JUDGED =
            "Speed was not judged; --tolerance or --min-bandwidth would judge it.";

    /** The episodes are those of each stage that ran for a set time. */
    public static Diagnosis of(Evidence evidence, List<Episodes> episodes) {
        Layout layout = new Layout(evidence.nodes(), evidence.map());
        List<ExaminedStage> stages = examine(evidence);
        List<Finding> findings = findings(evidence, stages);
        for (Episodes ofAStage : episodes) {
            findings = ofAStage.addTo(findings);
        }
        LinkCoverage links = new LinkCoverage(
                evidence.map(), stages.stream().map(ExaminedStage::analysis).toList());
        return new Diagnosis(
                stages.stream().flatMap(ExaminedStage::rejudged),
                findings.stream()
                        .sorted(Comparator.comparing(Finding::severity).reversed())
                        .toList(),
                Stream.concat(CoverageNotes.on(evidence, layout, stages).stream(), links.notes().stream())
                        .toList(),
                stages.stream()
                        .anyMatch(stage -> stage.analysis().references().judgesSpeed()
                                || !stage.analysis()
                                        .explanation(Symptom.SLOW)
                                        .faults()
                                        .isEmpty()),
                links.report());
    }

    private static List<ExaminedStage> examine(Evidence evidence) {
        List<ExaminedStage> examined = new ArrayList<>();
        KnownFaults known = KnownFaults.NONE;
        for (Stage stage : evidence.stages().stream()
                .flatMap(each -> each.atEachSize().stream())
                .toList()) {
            examined.add(ExaminedStage.of(evidence, stage, known));
            known = known.with(examined.getLast());
        }
        return examined;
    }

    private static List<Finding> findings(Evidence evidence, List<ExaminedStage> stages) {
        List<Finding> findings = new ArrayList<>(evidence.preflight());
        Set<Sameness> inEarlierStages = new HashSet<>();
        boolean hostMemoryJudged = false;
        for (ExaminedStage examination : stages) {
            StageAnalysis stage = examination.analysis();
            boolean finished = !evidence.isUnderWay(examination.stage());
            List<Finding> found = new ArrayList<>(FabricFindings.of(evidence, stage, finished));
            IntermittentFindings wavering = new IntermittentFindings(examination);
            found.addAll(located(stage, new PartFindings(stage, hostMemoryJudged), wavering, finished));
            stage.faults().forEach(fault -> stage.foreseen(fault).ifPresent(findings::remove));
            found.addAll(wavering.findings());
            found.addAll(BusyFindings.of(examination));
            examination.load().map(Congestion::findings).ifPresent(found::addAll);
            found.removeIf(finding -> inEarlierStages.contains(new Sameness(finding)));
            found.stream().map(Sameness::new).forEach(inEarlierStages::add);
            findings.addAll(found);
            hostMemoryJudged |= !stage.stage().usesGpu()
                    && stage.stage().measure() == Measure.BANDWIDTH
                    && stage.references().judgesSpeed();
        }
        return BusyFindings.oncePerCause(findings);
    }

    /** In a stage that did not get to the end of its retests, a part is named only where it stands without them. */
    private static List<Finding> located(
            StageAnalysis stage, PartFindings parts, IntermittentFindings wavering, boolean finished) {
        Map<Boolean, List<Fault>> byStanding = stage.faults().stream()
                .filter(fault ->
                        !stage.busy().has(fault) && !fault.rows().stream().allMatch(wavering::accountsFor))
                .collect(Collectors.partitioningBy(fault -> (finished || stage.isConfirmed(fault))
                        && fault.rows().stream()
                                .anyMatch(row -> !row.disturbed()
                                        || stage.foreseen(fault).isPresent())));
        List<Finding> findings = new ArrayList<>(parts.of(byStanding.getOrDefault(true, List.of())));
        for (Symptom symptom : Symptom.values()) {
            BadRows rest = new BadRows(
                    stage,
                    symptom,
                    Stream.concat(
                                    byStanding.getOrDefault(false, List.of()).stream()
                                            .filter(fault -> fault.symptom() == symptom)
                                            .flatMap(fault -> fault.rows().stream()),
                                    stage.explanation(symptom).unexplained().stream())
                            .filter(row -> !wavering.accountsFor(row))
                            .distinct()
                            .toList());
            (finished ? PairFindings.of(rest) : PairFindings.unconfirmed(rest)).forEach(findings::add);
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

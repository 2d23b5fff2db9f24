package linkproof.run;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.cause.Diagnosis;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.locate.Evidence;
import linkproof.preset.Preset;
import linkproof.preset.Setting.Scope;
import linkproof.preset.Stage;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.topology.Topology;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Incident;
import linkproof.verdict.Policy;
import linkproof.verdict.RowCounts;
import linkproof.verdict.Statuses;
import linkproof.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** One whole run, from the survey to the verdict. Once it has a row, it returns a record whatever happens. */
public final class Run {
    /** The inventory as the measuring left it, and why that ended before its plan did. */
    private record LastState(List<Node> nodes, @Nullable String stopped) {}

    private final Preset preset;
    private final Topology topology;
    private final Optional<Resumption> resumption;
    private final Coordinator coordinator;
    private final Observer observer;
    private final Ledger ledger;
    private final Specs specs;
    private final Stages stages;
    private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    public Run(
            Preset preset,
            Topology topology,
            Optional<Resumption> resumption,
            Coordinator coordinator,
            Observer observer) {
        this.preset = Plan.seeded(preset);
        this.topology = topology;
        this.resumption = resumption;
        this.coordinator = coordinator;
        this.observer = observer;
        ledger = new Ledger(resumption, observer);
        specs = new Specs(this.preset);
        stages = new Stages(specs, topology, coordinator, ledger, observer);
    }

    /**
     * Leaves the ranks for the caller to dismiss.
     *
     * @throws Refusal if nothing can be measured
     * @throws Interruption if the operator stops it before the inventory is known
     */
    public RunRecord execute() {
        Stage first = preset.stages().getFirst();
        Survey survey = Survey.take(
                coordinator,
                first.settings(),
                specs.engine(),
                nodes -> new Plan(preset, nodes, topology).bufferBytesPerNic());
        resumption.ifPresent(resumed -> resumed.requireSameNodes(survey.nodes()));
        Plan plan = new Plan(preset, survey.nodes(), topology);
        Header fresh = header(survey, plan);
        Header header = resumption.map(resumed -> resumed.header(fresh)).orElse(fresh);
        observer.began(header);
        if (resumption.filter(Resumption::lacksNothing).isPresent()) {
            observer.warning("The record lacks no row, so nothing was measured. Leave out --resume to start afresh.");
            return resumption.orElseThrow().earlier();
        }
        plan.warning().ifPresent(observer::warning);
        CpuShortage.of(plan).ifPresent(observer::warning);
        LastState ending = measure(plan, survey);
        Conclusion conclusion;
        try {
            conclusion = conclude(fresh, survey, ending.nodes, ending.stopped);
        } catch (RuntimeException | Error e) {
            conclusion = undiagnosed(fresh, ending.stopped, coordinator.internalError("stopped the diagnosis", e));
        }
        return new RunRecord(header, ledger.rows().all(), conclusion);
    }

    private LastState measure(Plan plan, Survey survey) {
        try {
            stages.run(plan, () -> evidence(survey, coordinator.nodes()));
            return new LastState(survey.retake(coordinator), null);
        } catch (Interruption e) {
            return new LastState(coordinator.nodes(), "The run was interrupted.");
        } catch (Refusal refusal) {
            if (ledger.rows().all().stream().allMatch(Run::saysNothing)) {
                throw refusal;
            }
            return new LastState(coordinator.nodes(), refusal.getMessage());
        } catch (RuntimeException | Error e) {
            return new LastState(coordinator.nodes(), coordinator.internalError("stopped the run", e));
        }
    }

    /** @param fresh the header of this part of the run, which knows the ranks that an earlier part lacked */
    private Conclusion conclude(Header fresh, Survey survey, List<Node> nodes, @Nullable String stopped) {
        Diagnosis diagnosis = Diagnosis.of(evidence(survey, nodes), stages.episodes());
        diagnosis.rejudged().forEach(ledger::put);
        List<Result> rows = ledger.rows().all();
        RowCounts counts = RowCounts.of(fresh, rows);
        List<Incident> incidents = coordinator.incidents();
        // Rows that an incident cost leave the run incomplete, and are no failure of the fabric.
        List<Finding> findings = diagnosis.findings().stream()
                .filter(finding -> !finding.cause().equals("unmeasured")
                        || rows.stream()
                                .noneMatch(row -> coordinator.isLostToAnIncident(row.transfer(), row.outcome())))
                .toList();
        return new Conclusion(
                Verdict.of(counts, findings, incidents, Policy.of(preset.settings()), stopped != null),
                diagnosis.speedJudged(),
                counts.unproven(),
                new Statuses(fresh, rows, findings, incidents).hosts(),
                findings,
                diagnosis.notes(),
                coordinator.timings(),
                stopped,
                incidents,
                List.of(),
                List.of(),
                ledger.timeline().intervals());
    }

    /** The rows speak for themselves, and no host is cleared or accused. */
    private Conclusion undiagnosed(Header fresh, @Nullable String stopped, String error) {
        RowCounts counts = RowCounts.of(fresh, ledger.rows().all());
        return new Conclusion(
                Verdict.of(counts, List.of(), coordinator.incidents(), Policy.of(preset.settings()), true),
                false,
                counts.unproven(),
                fresh.inventory().stream()
                        .map(Node::host)
                        .distinct()
                        .map(host -> new HostStatus(host, Standing.INCONCLUSIVE, "the run was not diagnosed"))
                        .toList(),
                List.of(),
                List.of(),
                coordinator.timings(),
                stopped == null ? error : stopped + " " + error,
                coordinator.incidents(),
                List.of(),
                List.of(),
                ledger.timeline().intervals());
    }

    private Evidence evidence(Survey survey, List<Node> nodes) {
        List<Finding> findings = new ArrayList<>(survey.findings(nodes, coordinator.incidents()));
        resumption.stream()
                .flatMap(resumed -> resumed.lastingFindings().stream())
                .filter(lasting ->
                        findings.stream().noneMatch(finding -> finding.id().equals(lasting.id())))
                .toList()
                .forEach(findings::add);
        return new Evidence(nodes, preset.stages(), ledger.rows(), topology, findings, stages.underWay());
    }

    private Header header(Survey survey, Plan plan) {
        return new Header(
                Header.FORMAT,
                Installation.version(),
                started,
                preset.name(),
                preset.settings().inForce(Scope.RUN),
                plan.legs().stream()
                        .map(leg -> specs.recorded(leg, survey.nodes()))
                        .toList(),
                survey.nodes(),
                topology.cablesOf(survey.nodes()),
                Stream.of(
                                specs.notes(plan),
                                survey.notes(),
                                CpuShortage.of(plan).stream().toList())
                        .flatMap(List::stream)
                        .toList());
    }

    private static boolean saysNothing(Result row) {
        return row.status() == Status.UNREACHABLE || row.status() == Status.SKIPPED;
    }
}

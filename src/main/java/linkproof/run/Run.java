package linkproof.run;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.cabling.RunCabling;
import linkproof.cause.CounterFindings;
import linkproof.cause.Diagnosis;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.NicLabels;
import linkproof.locate.Evidence;
import linkproof.preflight.OddSetUp;
import linkproof.preset.Keys;
import linkproof.preset.OperationKeys;
import linkproof.preset.Preset;
import linkproof.preset.Setting.Scope;
import linkproof.preset.Settings;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.result.NicTotals;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.FabricMap;
import linkproof.topology.Topology;
import linkproof.verdict.Incident;
import linkproof.verdict.Policy;
import linkproof.verdict.RowCounts;
import linkproof.verdict.Ruling;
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

    private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    public Run(
            Preset preset,
            Topology topology,
            Optional<Resumption> resumption,
            Coordinator coordinator,
            Observer observer) {
        this.preset = Plan.seeded(preset.completed());
        this.topology = topology;
        this.resumption = resumption;
        this.coordinator = coordinator;
        this.observer = observer;
        ledger = new Ledger(resumption, observer);
        specs = new Specs(this.preset);
    }

    /**
     * Leaves the ranks for the caller to dismiss.
     *
     * @throws Refusal if nothing can be measured
     * @throws Interruption if the operator stops it before the inventory is known
     */
    public RunRecord execute() {
        Survey survey = survey();
        resumption.ifPresent(resumed -> resumed.requireSameNodes(survey.nodes()));
        RunCabling cabling = RunCabling.of(topology, survey.nodes());
        Plan blind = new Plan(preset, survey.nodes(), cabling.topology());
        boolean measuring = resumption.filter(Resumption::lacksNothing).isEmpty();
        RoutedStages routes = new RoutedStages(
                survey.nodes(),
                specs,
                Optional.of(blind)
                        .filter(_ -> measuring)
                        .flatMap(first -> inTime(() -> new RouteSurvey(first, cabling.topology()).take(coordinator)))
                        .orElseGet(() -> FabricMap.of(cabling.topology(), survey.nodes())));
        Plan plan = routes.reschedule(blind);
        Stages stages = new Stages(plan, specs, routes, coordinator, ledger, observer);
        Header fresh = header(survey, plan, routes.map());
        Header header = resumption.map(resumed -> resumed.header(fresh)).orElse(fresh);
        observer.began(header);
        if (!measuring) {
            observer.warning("The record lacks no row, so nothing was measured. Leave out --resume to start afresh.");
            return resumption.orElseThrow().earlier();
        }
        plan.warning().ifPresent(observer::warning);
        CpuShortage.of(plan).ifPresent(observer::warning);
        LastState ending = measure(stages, survey);
        Conclusion conclusion;
        try {
            conclusion = conclude(
                    fresh, cabling, Diagnosis.of(evidence(stages, survey, ending.nodes), stages.episodes()), ending);
        } catch (RuntimeException | Error e) {
            conclusion = undiagnosed(fresh, ending.stopped, coordinator.internalError("stopped the diagnosis", e));
        }
        return new RunRecord(header, ledger.rows().all(), conclusion);
    }

    private Survey survey() {
        Settings settings = preset.stages().getFirst().settings();
        boolean hasty = settings.get(Keys.HEARTBEAT_TIMEOUT).compareTo(Settings.NONE.get(Keys.HEARTBEAT_TIMEOUT)) < 0;
        settings.find(OperationKeys.DEADLINE).ifPresent(deadline -> coordinator.limit(deadline, hasty));
        Survey survey = Survey.take(
                coordinator,
                settings,
                specs.engine(),
                nodes -> new Plan(preset, nodes, topology).bufferBytesPerNic(),
                nodes -> Optional.of(new Plan(preset, nodes, topology)));
        survey.warnings().forEach(observer::warning);
        List<String> replaced = inTime(new ReferenceTrial(preset, specs, topology, coordinator)::hold)
                .orElse(List.of());
        return survey.narrowed(coordinator.nodes(), replaced);
    }

    /** Once the inventory is known, a run that its deadline stops still has a report. */
    private static <T> Optional<T> inTime(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Interruption e) {
            if (!e.isByTheDeadline()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private LastState measure(Stages stages, Survey survey) {
        try {
            stages.run(() -> evidence(stages, survey, coordinator.nodes()));
            return new LastState(survey.retake(coordinator), null);
        } catch (Interruption e) {
            return new LastState(coordinator.nodes(), e.getMessage() + ".");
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
    private Conclusion conclude(Header fresh, RunCabling cabling, Diagnosis diagnosis, LastState ending) {
        String stopped = ending.stopped;
        diagnosis.rejudged().forEach(ledger::put);
        List<Result> rows = ledger.rows().all();

        List<Incident> incidents = coordinator.incidents();
        List<NicTotals> counters = NicTotals.of(fresh.inventory(), ending.nodes, rows);
        OddSetUp setUp = new OddSetUp(fresh.inventory());
        // Rows that an incident cost leave the run incomplete, and are no failure of the fabric.
        List<Finding> findings = new CounterFindings(counters, ending.nodes, preset.settings())
                .addTo(cabling.addTo(diagnosis.findings())).stream()
                        .map(setUp::quotedIn)
                        .map(new NicLabels(fresh.topology()))
                        .filter(finding -> !finding.cause().equals("unmeasured")
                                || rows.stream()
                                        .noneMatch(
                                                row -> coordinator.isLostToAnIncident(row.transfer(), row.outcome())))
                        .toList();
        Ruling ruling = new Ruling(fresh, rows, findings, incidents, stopped != null);
        return new Conclusion(
                ruling.verdict(),
                diagnosis.speedJudged(),
                ruling.counts().unproven(),
                ruling.hosts(),
                ruling.findings(),
                Stream.of(diagnosis.notes(), cabling.notes(), ruling.notes())
                        .flatMap(List::stream)
                        .toList(),
                coordinator.timings(),
                stopped,
                incidents,
                List.of(),
                List.of(),
                ledger.timeline().intervals(),
                diagnosis.links().orElse(null),
                counters.stream().filter(nic -> !nic.rose().isEmpty()).toList());
    }

    /** The rows speak for themselves, and no host is cleared or accused. */
    private Conclusion undiagnosed(Header fresh, @Nullable String stopped, String error) {
        RowCounts counts = RowCounts.of(fresh, ledger.rows().all());
        return new Conclusion(
                Verdict.of(counts, List.of(), coordinator.incidents(), Policy.of(preset.settings()), true),
                false,
                counts.unproven(),
                Statuses.undiagnosed(fresh, ledger.rows().all(), "the run was not diagnosed"),
                List.of(),
                List.of(),
                coordinator.timings(),
                stopped == null ? error : stopped + " " + error,
                coordinator.incidents(),
                List.of(),
                List.of(),
                ledger.timeline().intervals(),
                null,
                List.of());
    }

    private Evidence evidence(Stages stages, Survey survey, List<Node> nodes) {
        List<Finding> findings = new ArrayList<>(survey.findings(nodes, coordinator.incidents()));
        resumption.stream()
                .flatMap(resumed -> resumed.lastingFindings().stream())
                .filter(lasting ->
                        findings.stream().noneMatch(finding -> finding.id().equals(lasting.id())))
                .toList()
                .forEach(findings::add);
        return stages.evidence(nodes, findings);
    }

    private Header header(Survey survey, Plan plan, FabricMap map) {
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
                map.leaves().cablesOf(survey.nodes()),
                Stream.of(
                                specs.notes(plan),
                                survey.notes(),
                                survey.warnings(),
                                CpuShortage.of(plan).stream().toList())
                        .flatMap(List::stream)
                        .toList(),
                new Roster(preset.settings(), survey.nodes()).candidates());
    }

    private static boolean saysNothing(Result row) {
        return row.status() == Status.UNREACHABLE || row.status() == Status.SKIPPED;
    }
}

package linkproof.run;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.control.Coordinator;
import linkproof.control.Interruption;
import linkproof.diagnosis.Diagnosis;
import linkproof.diagnosis.Evidence;
import linkproof.fabric.Node;
import linkproof.fabric.Topology;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Setting.Scope;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.protocol.EngineSpec;
import linkproof.record.Conclusion;
import linkproof.record.Finding;
import linkproof.record.Header;
import linkproof.record.Header.StagePlan;
import linkproof.record.Proof;
import linkproof.record.Result;
import linkproof.record.RunRecord;
import linkproof.record.Severity;
import linkproof.record.Status;
import linkproof.record.Verdict;
import linkproof.schedule.Partners;
import linkproof.schedule.Pattern;
import linkproof.schedule.Schedule;
import linkproof.schedule.Tournament;
import org.jspecify.annotations.Nullable;

/** One whole run, from the survey to the verdict. Once it has a row, it returns a record whatever happens. */
public final class Run {
    private final Preset preset;
    private final Topology topology;
    private final Optional<Resumption> resumption;
    private final Coordinator coordinator;
    private final Observer observer;
    private final Ledger ledger;
    private final Instant started = Instant.now().truncatedTo(ChronoUnit.SECONDS);

    public Run(
            Preset preset,
            Topology topology,
            Optional<Resumption> resumption,
            Coordinator coordinator,
            Observer observer) {
        this.preset = seeded(preset);
        this.topology = topology;
        this.resumption = resumption;
        this.coordinator = coordinator;
        this.observer = observer;
        ledger = new Ledger(
                resumption.map(resumed -> resumed.earlier().results()).orElse(List.of()), observer);
    }

    /**
     * Leaves the ranks for the caller to dismiss.
     *
     * @throws Refusal if nothing can be measured
     * @throws Interruption if the operator stops it before the inventory is known
     */
    public RunRecord execute() {
        long bufferBytes = preset.stages().stream()
                .mapToLong(stage -> stage.settings().get(Keys.SIZE).bytes())
                .max()
                .orElseThrow();
        Survey survey = Survey.take(coordinator, preset.stages().getFirst().settings(), bufferBytes);
        resumption.ifPresent(resumed -> resumed.requireSameNodes(survey.nodes()));
        List<Schedule> schedules =
                preset.stages().stream().map(stage -> schedule(stage, survey)).toList();
        Header header =
                resumption.map(resumed -> resumed.earlier().header()).orElseGet(() -> header(survey, schedules));
        observer.began(header);
        try {
            measure(survey, schedules);
            return conclude(header, survey, survey.retake(coordinator), null);
        } catch (RuntimeException e) {
            if (e instanceof Refusal && ledger.rows().isEmpty()) {
                throw e;
            }
            return conclude(header, survey, coordinator.nodes(), whyStopped(e));
        }
    }

    private void measure(Survey survey, List<Schedule> schedules) {
        EngineSpec running = Specs.engine(survey.settings());
        for (int i = 0; i < schedules.size(); i++) {
            Stage stage = preset.stages().get(i);
            EngineSpec needed = Specs.engine(stage.settings());
            if (!needed.equals(running)) {
                coordinator.muster().open(needed);
                running = needed;
            }
            StageRun stageRun = new StageRun(stage, coordinator, ledger, observer);
            stageRun.measure(schedules.get(i));
            stageRun.retest(() -> evidence(survey, coordinator.nodes()));
        }
    }

    private RunRecord conclude(Header header, Survey survey, List<Node> nodes, @Nullable String stopped) {
        Diagnosis diagnosis = Diagnosis.of(evidence(survey, nodes));
        diagnosis.rejudged().forEach(ledger::put);
        List<Result> rows = ledger.rows();
        List<Result> planned = rows.stream().filter(row -> !row.probe()).toList();
        Severity failOn = preset.settings().get(Keys.FAIL_ON);
        boolean failed = planned.stream().anyMatch(row -> row.status() != Status.OK)
                || diagnosis.findings().stream()
                        .anyMatch(finding -> finding.severity().isAtLeast(failOn));
        Conclusion conclusion = new Conclusion(
                failed ? Verdict.FAIL : stopped == null ? Verdict.PASS : Verdict.INCOMPLETE,
                diagnosis.speedJudged(),
                planned.stream()
                        .filter(row -> row.outcome().path() == Proof.UNPROVEN)
                        .count(),
                diagnosis.hosts(),
                diagnosis.findings(),
                diagnosis.notes(),
                coordinator.timings(),
                stopped);
        return new RunRecord(header, rows, conclusion);
    }

    private Evidence evidence(Survey survey, List<Node> nodes) {
        List<Finding> findings = new ArrayList<>(survey.findings(nodes));
        resumption.stream()
                .flatMap(resumed -> resumed.lastingFindings().stream())
                .filter(lasting ->
                        findings.stream().noneMatch(finding -> finding.id().equals(lasting.id())))
                .toList()
                .forEach(findings::add);
        return new Evidence(nodes, preset.stages(), ledger.rows(), topology, findings);
    }

    private Schedule schedule(Stage stage, Survey survey) {
        Settings settings = stage.settings();
        Schedule schedule = switch (stage.pattern()) {
            case TOURNAMENT ->
                new Tournament(
                        survey.nodes().size(),
                        survey.nicsPerNode(),
                        settings.get(Keys.PAIRS),
                        settings.get(Keys.PARALLEL),
                        settings.get(Keys.SAME_NODE));
            case PARTNERS ->
                new Partners(
                        survey.nodes(),
                        settings.get(Keys.PARTNERS),
                        settings.get(Keys.PAIRS),
                        settings.get(Keys.SEED),
                        topology);
        };
        if (schedule.transferCount() == 0) {
            throw new Refusal(
                    "The stage " + stage.name() + " has no pair to measure. It needs two nodes, or two NICs.");
        }
        return schedule;
    }

    private Header header(Survey survey, List<Schedule> schedules) {
        List<StagePlan> plans = new ArrayList<>();
        for (int i = 0; i < schedules.size(); i++) {
            Stage stage = preset.stages().get(i);
            plans.add(new StagePlan(
                    stage.name(),
                    stage.pattern().toString(),
                    stage.settings().inForce(Scope.STAGE),
                    schedules.get(i).stepCount(),
                    schedules.get(i).transferCount()));
        }
        return new Header(
                Header.FORMAT,
                Installation.version(),
                started,
                preset.name(),
                preset.settings().inForce(Scope.RUN),
                plans,
                survey.nodes(),
                survey.notes());
    }

    private static Preset seeded(Preset preset) {
        boolean draws = preset.stages().stream().anyMatch(stage -> stage.pattern() == Pattern.PARTNERS);
        return !draws || preset.settings().isSet(Keys.SEED)
                ? preset
                : preset.overriddenBy(Settings.NONE.with(
                        Keys.SEED, ThreadLocalRandom.current().nextInt(1_000_000)));
    }

    private static String whyStopped(RuntimeException cause) {
        return switch (cause) {
            case Interruption _ -> "The run was interrupted.";
            case Refusal refusal -> refusal.getMessage();
            default -> "An internal error stopped the run: " + cause + " at " + cause.getStackTrace()[0] + ".";
        };
    }
}

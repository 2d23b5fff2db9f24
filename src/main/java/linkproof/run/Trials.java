package linkproof.run;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.control.Coordinator;
import linkproof.control.Outlook;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.fabric.Operation;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.finding.Severity;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.result.Attempt;
import linkproof.result.TransferOutcome.Delivered;
import linkproof.schedule.Pattern;
import linkproof.schedule.Transfer;
import linkproof.tuning.Choice;
import linkproof.tuning.Rule;
import linkproof.tuning.Score;
import linkproof.tuning.TuningTable;
import linkproof.tuning.Workload;
import linkproof.units.Bandwidth;
import linkproof.units.Durations;

/** Measures the candidate settings on one healthy pair, and makes a tuning table of what they read. */
public final class Trials {
    /** The pair is not healthy, so its figures say nothing about the settings. */
    public static final class Unhealthy extends RuntimeException {
        private Unhealthy(String why) {
            super(why);
        }
    }

    /** An incident ended the trials, which says nothing about the pair. */
    public static final class Unfinished extends RuntimeException {
        private Unfinished(String why) {
            super(why);
        }
    }

    private static final Transfer PAIR = new Transfer(new Port(0, 0), new Port(1, 0));

    private record Contender(Workload workload, Choice choice, FlowSpec flow, List<Double> speeds) {}

    private final Settings settings;
    private final int rounds;
    private final List<Contender> trials = new ArrayList<>();
    private final EngineSpec engine;

    /** @param settings with the sizes, and with whatever is not to be varied */
    public Trials(Settings settings, int rounds) {
        this.settings = settings;
        this.rounds = rounds;
        Stage whole = new Stage("tune", Pattern.TOURNAMENT, settings);
        Preset preset = new Preset("tune", "", settings, List.of(whole), List.of());
        preset.check(2);
        Specs specs = new Specs(preset);
        for (Operation op : settings.isSet(Keys.OP) ? List.of(settings.get(Keys.OP)) : List.of(Operation.values())) {
            for (Stage sized :
                    whole.overriddenBy(Settings.NONE.with(Keys.OP, op)).atEachSize()) {
                Workload workload = new Workload(
                        settings.get(Keys.TRANSPORT), op, sized.sizes().getFirst());
                for (Choice choice : Choice.candidates(workload.size(), settings)) {
                    Stage stage = sized.overriddenBy(Settings.NONE
                            .with(Keys.WINDOW, choice.window())
                            .with(Keys.FLUSH_EVERY, choice.flushEvery())
                            .with(Keys.PATHS, choice.paths()));
                    trials.add(new Contender(workload, choice, specs.flows(stage), new ArrayList<>()));
                }
            }
        }
        // Over RDMA, other paths take another UCX context.
        trials.sort(Comparator.comparingInt(
                trial -> settings.get(Keys.TRANSPORT) == Transport.RDMA ? trial.choice.paths() : 0));
        engine = specs.engine(trials.stream().anyMatch(trial -> trial.choice.paths() > 1));
    }

    /** Each round runs through all the trials, in the opposite order to the round before. */
    public TuningTable measure(Coordinator coordinator, Observer observer) {
        long largest = settings.get(Keys.SIZES).getLast().bytes();
        Survey survey = Survey.take(coordinator, settings, engine, _ -> largest, _ -> Optional.empty());
        survey.findings(coordinator.incidents()).stream()
                .filter(finding -> finding.severity() == Severity.FAIL)
                .findFirst()
                .ifPresent(finding -> {
                    throw new Unhealthy(Stream.of(finding.host(), finding.nic())
                                    .filter(Objects::nonNull)
                                    .collect(Collectors.joining(" ", "", ": "))
                            + finding.message());
                });
        survey.notes().forEach(observer::warning);
        survey.warnings().forEach(observer::warning);
        observer.series("tune", (long) rounds * trials.size());
        for (int round = 0; round < rounds; round++) {
            // Every other pair of rounds goes the other way, so that neither order is tied to one direction.
            Transfer transfer = round / 2 % 2 == 0 ? PAIR : PAIR.reversed();
            for (Contender trial : round % 2 == 0 ? trials.reversed() : trials) {
                trial.speeds.add(speed(trial, transfer, coordinator));
                observer.stepEnded();
            }
        }
        return new TuningTable(List.of(source(survey.nodes())), rules());
    }

    private double speed(Contender trial, Transfer transfer, Coordinator coordinator) {

        Attempt attempt = Objects.requireNonNull(coordinator
                        .measure(List.of(transfer), engine, trial.flow, 0, Outlook.NONE)
                        .get(transfer))
                .getLast();
        if (coordinator.isLostToAnIncident(transfer, attempt)) {
            throw new Unfinished("A transfer of " + trial.workload + " was lost: " + attempt.detail());
        }
        if (!(attempt.outcome() instanceof Delivered delivered)) {
            throw new Unhealthy(
                    "A transfer of " + trial.workload + " was " + attempt.status() + ": " + attempt.detail());
        }
        return delivered.bytes() / delivered.seconds();
    }

    private List<Rule> rules() {
        Map<Workload, Map<Choice, double[]>> speeds = new TreeMap<>();
        for (Contender trial : trials) {
            speeds.computeIfAbsent(trial.workload, _ -> new LinkedHashMap<>())
                    .put(
                            trial.choice,
                            trial.speeds.stream()
                                    .mapToDouble(Double::doubleValue)
                                    .toArray());
        }
        return speeds.entrySet().stream()
                .map(entry -> Rule.chosen(entry.getKey(), 1, Score.of(entry.getValue())))
                .toList();
    }

    private String source(List<Node> nodes) {
        double fastest = trials.stream()
                .mapToDouble(trial -> Median.by(trial.speeds, speed -> speed))
                .max()
                .orElseThrow();
        return LocalDate.now(ZoneOffset.UTC) + ": " + End.of(nodes.get(0), 0) + " and " + End.of(nodes.get(1), 0)
                + " over " + settings.get(Keys.TRANSPORT) + ", UCX "
                + nodes.getFirst().ucxVersion() + ", " + rounds + " rounds of "
                + Durations.format(settings.get(Keys.DURATION)) + ", up to " + new Bandwidth(fastest);
    }
}

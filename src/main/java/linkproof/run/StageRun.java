package linkproof.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import linkproof.control.Coordinator;
import linkproof.control.Outlook;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.DeadEnds;
import linkproof.locate.KnownFaults;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Disturbance;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.Crowding;
import linkproof.route.FabricMap;
import linkproof.route.Layout;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** The steps of one stage at one size, planned ones and retests, each entered in the ledger. */
final class StageRun {
    private final Stage stage;
    private final Layout layout;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final Meter meter;
    private final EarlyStops earlyStops;

    StageRun(Stage stage, FabricMap map, Meter meter, Coordinator coordinator, Ledger ledger, Observer observer) {
        this.stage = stage;
        layout = new Layout(coordinator.nodes(), map);
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
        this.meter = meter;
        earlyStops = new EarlyStops(stage, layout, meter, ledger);
    }

    void measure(Schedule schedule, KnownFaults known, DeadEnds deadEnds) {
        if (schedule.stepCount() > 0) {
            measure(schedule, 0, schedule.stepCount(), known, deadEnds);
        }
    }

    /** The steps from one index up to another, which is not included. */
    void measure(Schedule schedule, long from, long to, KnownFaults known, DeadEnds deadEnds) {
        // Only steps of a bandwidth can overlap, and a load's may be huge.
        int ahead = stage.measure() == Measure.BANDWIDTH ? Outlook.STEPS : 1;
        Deque<List<Transfer>> coming = new ArrayDeque<>();
        for (long index = from; index < to; index++) {
            while (coming.size() <= ahead && index + coming.size() < to) {
                coming.add(due(schedule.step(index + coming.size())));
            }
            List<Transfer> due = coming.remove();
            if (!due.isEmpty()) {
                measure(due, ledger.beginStep(), known, deadEnds, coming);
            }
            observer.stepEnded();
        }
        List<Transfer> owed = earlyStops.owedTheirFullDuration();
        if (!owed.isEmpty()) {
            retest(
                    stage.name() + " in full",
                    stage.isSerial() ? owed.stream().map(Step::of).toList() : onNodesOfTheirOwn(owed));
        }
    }

    private List<Step> onNodesOfTheirOwn(List<Transfer> transfers) {
        StepPacker packer = new StepPacker(layout);
        transfers.forEach(transfer -> packer.add(Booking.of(transfer).sparingBothNodes()));
        return packer.steps();
    }

    void retest(String title, List<Step> steps) {
        observer.series(title, steps.size());
        for (Step step : steps) {
            if (!step.transfers().stream().allMatch(this::isSettled)) {
                attempt(step.transfers(), ledger.beginStep(), Outlook.NONE, this::addRetest);
            }
            observer.stepEnded();
        }
    }

    /** What a step still lacks. A transfer of it that has been measured as a probe becomes its row. */
    private List<Transfer> due(Step step) {
        List<Transfer> planned = step.transfers();
        List<Transfer> missing = new ArrayList<>();
        for (Transfer transfer : planned) {
            Optional<Result> row = find(transfer);
            if (row.isEmpty() || wasNotTried(row.get().status())) {
                missing.add(transfer);
            } else if (row.get().probe()) {
                ledger.put(row.get().asProbe(false));
            }
        }
        // Part of a load is another load, so a resumed run repeats the whole step.
        return stage.measure() == Measure.LOAD && !missing.isEmpty() ? planned : missing;
    }

    private void measure(
            List<Transfer> transfers, long step, KnownFaults known, DeadEnds deadEnds, Deque<List<Transfer>> coming) {
        List<Transfer> worthTrying = new ArrayList<>();
        for (Transfer transfer : transfers) {
            skip(transfer, step, known, deadEnds)
                    .ifPresentOrElse(
                            attempt -> add(transfer, List.of(attempt), deadEnds), () -> worthTrying.add(transfer));
        }
        List<List<Transfer>> likelyNext = coming.stream()
                .map(next -> next.stream()
                        .filter(transfer ->
                                skip(transfer, step, known, deadEnds).isEmpty())
                        .toList())
                .takeWhile(next -> !next.isEmpty() && !earlyStops.awaitsAFirstStep())
                .toList();
        attempt(
                worthTrying,
                step,
                new Outlook(likelyNext, earlyStops::of),
                (transfer, attempts) -> add(transfer, attempts, deadEnds));
        earlyStops.stepEnded();
    }

    private void attempt(
            List<Transfer> transfers, long step, Outlook outlook, BiConsumer<Transfer, List<Attempt>> enter) {
        Map<Transfer, List<Attempt>> attempts = meter.measure(transfers, step, outlook, enter);
        Set<Transfer> crowded = stage.measure() == Measure.BANDWIDTH
                ? Crowding.among(
                        attempts.keySet().stream()
                                .filter(transfer -> attempts.getOrDefault(transfer, List.of()).stream()
                                        .anyMatch(Symptom::delivered))
                                .toList(),
                        layout)
                : Set.of();
        crowded.forEach(transfer -> attempts.computeIfPresent(
                transfer, (_, some) -> some.stream().map(StageRun::crowded).toList()));
        attempts.forEach(enter);
    }

    /** Goes over the steps that have run, now that less is known of their routes. */
    void markCrowdsAfresh() {
        List<Result> rows =
                ledger.rows().of(stage.name(), stage.sizes().getFirst().bytes());
        Map<Long, List<Transfer>> steps = new HashMap<>();
        rows.forEach(row -> row.history()
                .forEach(attempt -> steps.computeIfAbsent(attempt.step(), _ -> new ArrayList<>())
                        .add(row.transfer())));
        Map<Long, Set<Transfer>> crowds = new HashMap<>();
        steps.forEach((step, transfers) -> crowds.put(step, Crowding.among(transfers, layout)));
        rows.forEach(row -> ledger.put(row.withHistory(row.history().stream()
                .map(attempt -> crowds.getOrDefault(attempt.step(), Set.of()).contains(row.transfer())
                        ? crowded(attempt)
                        : attempt)
                .toList())));
    }

    private static Attempt crowded(Attempt attempt) {
        return References.isMeasured(attempt) ? attempt.disturbedBy(Disturbance.MAY_SHARE_LINKS) : attempt;
    }

    private Optional<Attempt> skip(Transfer transfer, long step, KnownFaults known, DeadEnds deadEnds) {
        return coordinator
                .obstacle(transfer, step)
                .or(() -> known.skip(transfer, step))
                .or(() -> deadEnds.skip(transfer, step));
    }

    /** A row of a resumed record counts as missing if its transfer was never tried to the end. */
    private boolean isMissing(Transfer transfer) {
        return find(transfer).map(row -> wasNotTried(row.status())).orElse(true);
    }

    private void add(Transfer transfer, List<Attempt> attempts, DeadEnds deadEnds) {
        if (isMissing(transfer)) {
            Result row = meter.row(transfer, attempts, false);
            ledger.put(row);
            deadEnds.observe(row);
        } else {
            addRetest(transfer, attempts);
        }
    }

    /** A retest that could not take place says nothing new about a row. */
    private void addRetest(Transfer transfer, List<Attempt> attempts) {
        Optional<Result> earlier = find(transfer);
        if (earlier.isEmpty()) {
            ledger.put(meter.row(transfer, attempts, true));
        } else if (!wasNotTried(attempts.getLast().status()) && !isSettled(transfer)) {
            List<Attempt> all = new ArrayList<>(earlier.get().history());
            all.addAll(attempts);
            ledger.put(earlier.get().withHistory(all));
        }
    }

    private boolean isSettled(Transfer transfer) {
        return ledger.isSettled(meter.key(transfer));
    }

    private static boolean wasNotTried(Status status) {
        return status == Status.LOST || status == Status.SKIPPED;
    }

    private Optional<Result> find(Transfer transfer) {
        return ledger.find(meter.key(transfer));
    }
}

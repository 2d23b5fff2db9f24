package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import linkproof.control.Coordinator;
import linkproof.diagnosis.DeadEnds;
import linkproof.diagnosis.KnownFaults;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.protocol.EngineSpec;
import linkproof.record.Attempt;
import linkproof.record.Result;
import linkproof.record.Status;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** The steps of one stage at one size, planned ones and retests, each entered in the ledger. */
final class StageRun {
    private final Stage stage;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final Meter meter;
    private final DeadEnds deadEnds = new DeadEnds();

    StageRun(Stage stage, Coordinator coordinator, EngineSpec engine, Ledger ledger, Observer observer) {
        this.stage = stage;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
        meter = new Meter(stage, coordinator, engine);
    }

    void measure(Schedule schedule, KnownFaults known) {
        boolean loaded = stage.measure() == Measure.LOAD;
        for (long index = 0; index < schedule.stepCount(); index++) {
            List<Transfer> planned = schedule.step(index).transfers();
            List<Transfer> missing = planned.stream().filter(this::isMissing).toList();
            if (!missing.isEmpty()) {
                // Part of a load is another load, so a resumed run repeats the whole step.
                measure(loaded ? planned : missing, ledger.beginStep(), known);
            }
            observer.stepEnded();
        }
    }

    void retest(String title, List<Step> steps) {
        observer.series(title, steps.size());
        for (Step step : steps) {
            meter.measure(step.transfers(), ledger.beginStep()).forEach(this::addRetest);
            observer.stepEnded();
        }
    }

    private void measure(List<Transfer> transfers, long step, KnownFaults known) {
        List<Transfer> worthTrying = new ArrayList<>();
        for (Transfer transfer : transfers) {
            coordinator
                    .obstacle(transfer, step)
                    .or(() -> known.skip(transfer, step))
                    .or(() -> deadEnds.skip(transfer, step))
                    .ifPresentOrElse(attempt -> add(transfer, List.of(attempt)), () -> worthTrying.add(transfer));
        }
        meter.measure(worthTrying, step).forEach(this::add);
    }

    /** A row of a resumed record counts as missing if its transfer was never tried to the end. */
    private boolean isMissing(Transfer transfer) {
        return find(transfer).map(row -> wasNotTried(row.status())).orElse(true);
    }

    private void add(Transfer transfer, List<Attempt> attempts) {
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
        } else if (!wasNotTried(attempts.getLast().status())) {
            List<Attempt> all = new ArrayList<>(earlier.get().history());
            all.addAll(attempts);
            ledger.put(earlier.get().withHistory(all));
        }
    }

    private static boolean wasNotTried(Status status) {
        return status == Status.LOST || status == Status.SKIPPED;
    }

    private Optional<Result> find(Transfer transfer) {
        return ledger.find(meter.key(transfer));
    }
}

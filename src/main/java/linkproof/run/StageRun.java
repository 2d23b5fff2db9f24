package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import linkproof.control.Coordinator;
import linkproof.locate.DeadEnds;
import linkproof.locate.KnownFaults;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** The steps of one stage at one size, planned ones and retests, each entered in the ledger. */
final class StageRun {
    private final boolean loaded;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final Meter meter;

    StageRun(boolean loaded, Meter meter, Coordinator coordinator, Ledger ledger, Observer observer) {
        this.loaded = loaded;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
        this.meter = meter;
    }

    void measure(Schedule schedule, KnownFaults known, DeadEnds deadEnds) {
        List<Transfer> due = due(schedule, 0);
        for (long index = 0; index < schedule.stepCount(); index++) {
            List<Transfer> next = due(schedule, index + 1);
            if (!due.isEmpty()) {
                measure(due, ledger.beginStep(), known, deadEnds, next);
            }
            observer.stepEnded();
            due = next;
        }
    }

    void retest(String title, List<Step> steps) {
        observer.series(title, steps.size());
        for (Step step : steps) {
            if (!step.transfers().stream().allMatch(this::isSettled)) {
                meter.measure(step.transfers(), ledger.beginStep(), List.of()).forEach(this::addRetest);
            }
            observer.stepEnded();
        }
    }

    /** What a resumed record lacks of a step, and nothing beyond the schedule's end. */
    private List<Transfer> due(Schedule schedule, long index) {
        List<Transfer> planned =
                index < schedule.stepCount() ? schedule.step(index).transfers() : List.of();
        List<Transfer> missing = planned.stream().filter(this::isMissing).toList();
        // Part of a load is another load, so a resumed run repeats the whole step.
        return loaded && !missing.isEmpty() ? planned : missing;
    }

    private void measure(
            List<Transfer> transfers, long step, KnownFaults known, DeadEnds deadEnds, List<Transfer> next) {
        List<Transfer> worthTrying = new ArrayList<>();
        for (Transfer transfer : transfers) {
            skip(transfer, step, known, deadEnds)
                    .ifPresentOrElse(
                            attempt -> add(transfer, List.of(attempt), deadEnds), () -> worthTrying.add(transfer));
        }
        List<Transfer> likelyNext = next.stream()
                .filter(transfer -> skip(transfer, step, known, deadEnds).isEmpty())
                .toList();
        meter.measure(worthTrying, step, likelyNext).forEach((transfer, attempts) -> add(transfer, attempts, deadEnds));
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

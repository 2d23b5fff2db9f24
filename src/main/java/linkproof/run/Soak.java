package linkproof.run;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkproof.cause.Episodes;
import linkproof.control.Coordinator;
import linkproof.control.Outlook;
import linkproof.fabric.End;
import linkproof.locate.KnownFaults;
import linkproof.preset.Keys;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.result.TransferOutcome.Failure;
import linkproof.route.FabricMap;
import linkproof.schedule.Schedule;
import linkproof.schedule.Transfer;

/**
 * Repeats a loaded stage for a set time, each step being an interval. It keeps a running total for each transfer and
 * nothing for each interval, so its memory does not grow.
 */
final class Soak {
    /** How stale the rows in the record of a killed run can be. */
    private static final Duration ROWS_RECORDED_EVERY = Duration.ofMinutes(5);

    private final Stage stage;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final Meter meter;
    private final LinkWatch links;
    private final Episodes episodes;
    private final Duration interval;
    private final Map<Transfer, RunningTotal> totals = new LinkedHashMap<>();
    private final Instant started = Instant.now();
    private final long startedNanos;

    Soak(Stage stage, FabricMap map, Coordinator coordinator, Specs specs, Ledger ledger, Observer observer) {
        this.stage = stage;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
        meter = new Meter(stage, coordinator, specs);
        links = new LinkWatch(coordinator, stage.settings(), specs.engine());
        episodes = new Episodes(stage, coordinator.nodes(), map);
        interval = stage.settings().get(Keys.DURATION);
        startedNanos = coordinator.nanoTime();
    }

    Episodes episodes() {
        return episodes;
    }

    /** Goes through the schedule at least once, however short the time. */
    void measure(Schedule schedule, KnownFaults known) {
        Duration length = stage.settings().get(Keys.RUN_FOR);
        Duration nextRecording = Duration.ZERO;
        long shown = 0;
        try {
            for (long i = 0; i < schedule.stepCount() || elapsed().compareTo(length) < 0; i++) {
                measure(schedule.step(i % schedule.stepCount()).transfers(), known);
                if (elapsed().compareTo(nextRecording) >= 0) {
                    recordRows();
                    nextRecording = elapsed().plus(ROWS_RECORDED_EVERY);
                }
                // Progress follows the clock, since an interval takes longer than its timed part.
                do {
                    observer.stepEnded();
                } while (++shown < elapsed().dividedBy(interval));
            }
        } finally {
            recordRows();
        }
    }

    private void measure(List<Transfer> transfers, KnownFaults known) {
        Instant from = now();
        List<Result> rows = attempt(transfers, ledger.beginStep(), known);
        rows.forEach(row -> total(row.transfer()).add(row.outcome()));
        if (rows.stream().allMatch(row -> row.outcome().outcome() instanceof Failure)) {
            coordinator.pause(interval.minus(Duration.between(from, now())));
        }
        Set<End> down = episodes.suggestALinkFell(rows, Duration.between(from, now())) ? links.look() : Set.of();
        Interval ended = Interval.of(stage.name(), from, now(), rows);
        episodes.observe(
                ended,
                rows.stream()
                        .filter(row -> !coordinator.isLostToAnIncident(row.transfer(), row.outcome()))
                        .toList(),
                down);
        ledger.put(ended);
        links.restore();
    }

    private List<Result> attempt(List<Transfer> transfers, long step, KnownFaults known) {
        Map<Transfer, List<Attempt>> attempts = new LinkedHashMap<>();
        List<Transfer> worthTrying = new ArrayList<>();
        for (Transfer transfer : transfers) {
            known.skip(transfer, step)
                    .ifPresentOrElse(
                            skipped -> attempts.put(transfer, List.of(skipped)), () -> worthTrying.add(transfer));
        }
        attempts.putAll(meter.measure(
                worthTrying,
                step,
                Outlook.NONE,
                (transfer, salvaged) -> total(transfer).add(salvaged.getLast())));
        return attempts.entrySet().stream()
                .map(entry -> meter.row(entry.getKey(), entry.getValue(), false))
                .toList();
    }

    private RunningTotal total(Transfer transfer) {
        return totals.computeIfAbsent(transfer, _ -> new RunningTotal());
    }

    private void recordRows() {
        totals.forEach((transfer, total) -> ledger.put(meter.row(transfer, total.attempts(), false)));
    }

    private Duration elapsed() {
        return Duration.ofNanos(coordinator.nanoTime() - startedNanos);
    }

    private Instant now() {
        return started.plus(elapsed()).truncatedTo(ChronoUnit.MILLIS);
    }
}

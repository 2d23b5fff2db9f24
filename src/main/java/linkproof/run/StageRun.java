package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import linkproof.control.Coordinator;
import linkproof.diagnosis.DeadEnds;
import linkproof.diagnosis.Evidence;
import linkproof.diagnosis.Retests;
import linkproof.fabric.Port;
import linkproof.preset.Stage;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.record.Attempt;
import linkproof.record.End;
import linkproof.record.Result;
import linkproof.record.Status;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** One stage: its planned steps, then whatever retests the diagnosis asks for. */
final class StageRun {
    private final Stage stage;
    private final Coordinator coordinator;
    private final Ledger ledger;
    private final Observer observer;
    private final EngineSpec engine;
    private final FlowSpec flows;
    private final List<List<End>> ends;
    private final DeadEnds deadEnds = new DeadEnds();

    StageRun(Stage stage, Coordinator coordinator, Ledger ledger, Observer observer) {
        this.stage = stage;
        this.coordinator = coordinator;
        this.ledger = ledger;
        this.observer = observer;
        engine = Specs.engine(stage.settings());
        flows = Specs.flows(stage.settings());
        ends = coordinator.nodes().stream()
                .map(node -> IntStream.range(0, node.nics().size())
                        .mapToObj(rail -> End.of(node, rail))
                        .toList())
                .toList();
    }

    void measure(Schedule schedule) {
        observer.series(stage.name(), schedule.stepCount());
        for (long index = 0; index < schedule.stepCount(); index++) {
            List<Transfer> missing = schedule.step(index).transfers().stream()
                    .filter(this::isMissing)
                    .toList();
            if (!missing.isEmpty()) {
                measure(missing, ledger.beginStep());
            }
            observer.stepEnded();
        }
    }

    void retest(Supplier<Evidence> evidence) {
        Retests retests = new Retests(stage);
        for (List<Step> steps = retests.next(evidence.get()); !steps.isEmpty(); steps = retests.next(evidence.get())) {
            observer.series(stage.name() + " retests", steps.size());
            for (Step step : steps) {
                coordinator
                        .measure(step.transfers(), engine, flows, ledger.beginStep())
                        .forEach(this::addRetest);
                observer.stepEnded();
            }
        }
    }

    private void measure(List<Transfer> transfers, long step) {
        List<Transfer> worthTrying = new ArrayList<>();
        for (Transfer transfer : transfers) {
            coordinator
                    .obstacle(transfer, step)
                    .or(() -> deadEnds.skip(transfer, step))
                    .ifPresentOrElse(attempt -> add(transfer, List.of(attempt)), () -> worthTrying.add(transfer));
        }
        coordinator.measure(worthTrying, engine, flows, step).forEach(this::add);
    }

    /** A row of a resumed record counts as missing if its transfer was never tried to the end. */
    private boolean isMissing(Transfer transfer) {
        return find(transfer)
                .map(row -> row.status() == Status.LOST || row.status() == Status.SKIPPED)
                .orElse(true);
    }

    private void add(Transfer transfer, List<Attempt> attempts) {
        Result row = row(transfer, attempts, false);
        ledger.put(row);
        deadEnds.observe(row);
    }

    /** A retest that could not take place says nothing new about a row. */
    private void addRetest(Transfer transfer, List<Attempt> attempts) {
        Optional<Result> earlier = find(transfer);
        Status status = attempts.getLast().status();
        if (earlier.isEmpty()) {
            ledger.put(row(transfer, attempts, true));
        } else if (status != Status.LOST && status != Status.SKIPPED) {
            List<Attempt> all = new ArrayList<>(earlier.get().history());
            all.addAll(attempts);
            ledger.put(earlier.get().withHistory(all));
        }
    }

    private Optional<Result> find(Transfer transfer) {
        return ledger.find(new Result.Key(stage.name(), transfer, flows.messageBytes()));
    }

    private Result row(Transfer transfer, List<Attempt> attempts, boolean probe) {
        return new Result(
                        stage.name(),
                        end(transfer.src()),
                        end(transfer.dst()),
                        flows.op(),
                        engine.transport(),
                        flows.messageBytes(),
                        attempts.getLast(),
                        List.of(),
                        probe)
                .withHistory(attempts);
    }

    private End end(Port port) {
        return ends.get(port.rank()).get(port.rail());
    }
}

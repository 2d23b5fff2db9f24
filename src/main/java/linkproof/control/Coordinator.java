package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import linkproof.fabric.Node;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.FlowSpec.Mode;
import linkproof.protocol.Message.Dismiss;
import linkproof.record.Conclusion.Timing;
import linkproof.result.Attempt;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * Drives the ranks: gathers them, runs steps on them and dismisses them. One thread calls it. Every call ends, whatever
 * the ranks do, and any call that waits may throw {@link Interruption}.
 */
public final class Coordinator implements AutoCloseable {
    /** An engine that fails this often in the company of one transfer is taken to fail because of it. */
    private static final int MOST_TRIES = 3;

    private final RankTable rankTable;
    private final PhaseTimes times;
    private final Startup startup;
    private final Support support;

    /** Flows seed their data, so they differ from those of any other run too. */
    private long nextFlow = ThreadLocalRandom.current().nextLong(1L << 52);

    /** The step that the ranks were last prepared for, unless it has run. */
    private Optional<StepRun> prepared = Optional.empty();

    public Coordinator(Switchboard board) {
        rankTable = new RankTable(board);
        times = new PhaseTimes(board.ranks());
        startup = new Startup(rankTable, times);
        support = new Support(rankTable);
    }

    /** Using it may replace engines, so whatever they were prepared for is forgotten. */
    public Startup startup() {
        prepared = Optional.empty();
        return startup;
    }

    /** The inventory as it now stands, with the ranks that are lost and the NICs that are out of service. */
    public List<Node> nodes() {
        return rankTable.nodes();
    }

    /** The attempt to record, with no traffic, for a transfer that is known to be impossible. */
    public Optional<Attempt> obstacle(Transfer transfer, long step) {
        return StepReport.obstacle(rankTable, transfer, step, Status.SKIPPED);
    }

    /**
     * Runs transfers in one step, and returns each one's attempts, of which the last stands. Those cut short by an
     * engine's failure are run again. One whose counters fell short is run again alone, and has both attempts. Where
     * the load is the point, whatever is run again has all the others beside it.
     *
     * @param likelyNext what the next call will probably be for, which saves it a round trip; a wrong guess does no harm
     */
    public Map<Transfer, List<Attempt>> measure(
            List<Transfer> transfers, EngineSpec engine, FlowSpec spec, long step, List<Transfer> likelyNext) {
        rankTable.beginMeasuring();
        Map<Transfer, FlowEnding> endings = persevere(transfers, engine, spec, step, likelyNext);
        Map<Transfer, List<Attempt>> attempts = LinkedHashMap.newLinkedHashMap(endings.size());
        endings.forEach((transfer, ending) -> attempts.put(transfer, List.of(ending.attempt())));
        List<Transfer> doubted = having(FlowEnding.Doubted.class, endings);
        List<List<Transfer>> reruns = spec.mode() == Mode.TOGETHER && !doubted.isEmpty()
                ? List.of(transfers)
                : doubted.stream().map(List::of).toList();
        for (List<Transfer> rerun : reruns) {
            persevere(rerun, engine, spec, step, List.of()).forEach((transfer, ending) -> {
                FlowEnding first = Objects.requireNonNull(endings.get(transfer));
                attempts.put(
                        transfer,
                        first.attempt().status() == Status.CORRUPT
                                ? List.of(first.attempt())
                                : List.of(first.attempt(), ending.attempt()));
            });
        }
        return attempts;
    }

    /** The clock by which the ranks are awaited. */
    public long nanoTime() {
        return rankTable.nanoTime();
    }

    /** Waits with no traffic. A time that is not positive is no wait. */
    public void pause(Duration time) {
        rankTable.idle(time);
    }

    public List<Timing> timings() {
        return times.slowest(rankTable.nodes());
    }

    /** Lets the ranks go without waiting for them, and tells them the reason if the run was refused. */
    public void dismiss(@Nullable String refusal) {
        rankTable.dismiss(new Dismiss(refusal));
    }

    /** Lets go of any rank that is left, and waits a moment for all to have gone. */
    @Override
    public void close() {
        dismiss(null);
        rankTable.awaitFarewells();
    }

    private Map<Transfer, FlowEnding> persevere(
            List<Transfer> transfers, EngineSpec engine, FlowSpec spec, long step, List<Transfer> likelyNext) {
        Map<Transfer, FlowEnding> endings = LinkedHashMap.newLinkedHashMap(transfers.size());
        List<Transfer> unsettled = transfers;
        for (int tries = 0; tries < MOST_TRIES && !unsettled.isEmpty(); tries++) {
            List<Transfer> possible = new ArrayList<>();
            for (Transfer transfer : unsettled) {
                obstacle(transfer, step)
                        .ifPresentOrElse(
                                attempt -> endings.put(transfer, new FlowEnding.Settled(attempt)),
                                () -> possible.add(transfer));
            }
            StepReport report = run(possible, engine, spec, likelyNext);
            for (FlowReport flowReport : report.flows()) {
                endings.merge(flowReport.transfer, report.ending(flowReport, step), Coordinator::standing);
            }
            List<Transfer> cutShort = having(FlowEnding.CutShort.class, endings);
            unsettled = spec.mode() == Mode.TOGETHER && !cutShort.isEmpty() ? transfers : cutShort;
        }
        return endings;
    }

    private StepReport run(List<Transfer> transfers, EngineSpec engine, FlowSpec spec, List<Transfer> likelyNext) {
        StepRun step = prepared.filter(ready -> ready.isReadyFor(transfers, engine, spec))
                .orElseGet(() -> {
                    StepRun fresh = step(transfers, engine, spec);
                    fresh.prepare();
                    return fresh;
                });
        prepared = likelyNext.isEmpty() ? Optional.empty() : Optional.of(step(likelyNext, engine, spec));
        StepReport report = step.run(prepared);
        support.require(spec, report.flows());
        return report;
    }

    private StepRun step(List<Transfer> transfers, EngineSpec engine, FlowSpec spec) {
        nextFlow += transfers.size();
        return new StepRun(rankTable, times, engine, spec, transfers, nextFlow - transfers.size());
    }

    /** No later luck makes up for data that arrived wrong. */
    private static FlowEnding standing(FlowEnding earlier, FlowEnding later) {
        return earlier.attempt().status() == Status.CORRUPT ? earlier : later;
    }

    private static List<Transfer> having(Class<? extends FlowEnding> kind, Map<Transfer, FlowEnding> endings) {
        return endings.entrySet().stream()
                .filter(entry -> kind.isInstance(entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}

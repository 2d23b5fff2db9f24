package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Node;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.FlowSpec.Mode;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message.Dismiss;
import linkproof.record.Conclusion.Timing;
import linkproof.record.Phase;
import linkproof.result.Attempt;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import linkproof.verdict.Incident;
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
    private final StepPipeline pipeline;
    private final Map<Transfer, Attempt> salvaged = new LinkedHashMap<>();

    public Coordinator(Switchboard board) {
        this(board, RunLog.NONE);
    }

    public Coordinator(Switchboard board, RunLog log) {
        rankTable = new RankTable(board, log);
        times = new PhaseTimes(board);
        startup = new Startup(rankTable, times);
        support = new Support(rankTable);
        pipeline = new StepPipeline(rankTable, times);
    }

    /** Using it may replace engines, so whatever they were prepared for is forgotten. */
    public Startup startup() {
        pipeline.requireIdle();
        return startup;
    }

    /**
     * From now on every wait ends in time for a report within this time from the start of the process.
     *
     * @param hastyHeartbeats whether the heartbeat timeout is too short to show that a node is dead
     */
    public void limit(Duration deadline, boolean hastyHeartbeats) {
        rankTable.limit(deadline, hastyHeartbeats);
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
     * engine's failure are run again. One whose counters fell short is run again with its two nodes to itself, and has both attempts. Where
     * the load is the point, whatever is run again has all the others beside it.
     */
    public Map<Transfer, List<Attempt>> measure(
            List<Transfer> transfers, EngineSpec engine, FlowSpec spec, long step, Outlook outlook) {
        rankTable.beginMeasuring();
        try {
            Map<Transfer, List<Attempt>> attempts = measureAndProve(transfers, engine, spec, step, outlook);
            pipeline.told();
            return attempts;
        } catch (RuntimeException e) {
            pipeline.abandon().forEach(report -> report.corrupt(step).forEach(salvaged::putIfAbsent));
            times.settleWait(Phase.CONTROL);
            throw e;
        }
    }

    /** What stands of a {@link #measure} that threw: the attempts whose data had been found corrupt. */
    public Map<Transfer, Attempt> salvaged() {
        return Collections.unmodifiableMap(salvaged);
    }

    private Map<Transfer, List<Attempt>> measureAndProve(
            List<Transfer> transfers, EngineSpec engine, FlowSpec spec, long step, Outlook outlook) {
        Function<List<Transfer>, StepReport> again = some -> pipeline.again(some, engine, spec);
        Map<Transfer, FlowEnding> endings =
                persevere(transfers, spec, step, some -> pipeline.next(some, engine, spec, outlook), again);
        Map<Transfer, List<Attempt>> attempts = LinkedHashMap.newLinkedHashMap(endings.size());
        endings.forEach((transfer, ending) -> attempts.put(transfer, List.of(ending.attempt())));
        List<Transfer> doubted = having(FlowEnding.Doubted.class, endings);
        List<List<Transfer>> reruns =
                spec.mode() == Mode.TOGETHER && !doubted.isEmpty() ? List.of(transfers) : onNodesOfTheirOwn(doubted);
        for (List<Transfer> rerun : reruns) {
            persevere(rerun, spec, step, again, again).forEach((transfer, ending) -> {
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
        pipeline.requireIdle();
        var _ = times.during(Phase.WAIT, () -> {
            rankTable.idle(time);
            return time;
        });
    }

    public List<Timing> timings() {
        return times.timings(rankTable.nodes());
    }

    /** Whether an attempt was lost to an incident, and not to a node that died, so that it speaks against no part. */
    public boolean isLostToAnIncident(Transfer transfer, Attempt attempt) {
        return attempt.status() == Status.LOST
                && !rankTable.isNodeLost(transfer.src().rank())
                && !rankTable.isNodeLost(transfer.dst().rank());
    }

    public List<Incident> incidents() {
        return rankTable.incidents.all();
    }

    /** Records an exception in the coordinator's process as an incident, and returns the sentence that tells of it. */
    public String internalError(String consequence, Throwable cause) {
        String message = "An internal error " + consequence + ": " + cause
                + Arrays.stream(cause.getStackTrace())
                        .findFirst()
                        .map(frame -> " at " + frame)
                        .orElse("") + ".";
        rankTable.incidents.addFinal(null, IncidentKind.INTERNAL_ERROR, message);
        rankTable.log.trace(cause);
        return message;
    }

    public RunLog log() {
        return rankTable.log;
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
            List<Transfer> transfers,
            FlowSpec spec,
            long step,
            Function<List<Transfer>, StepReport> firstTry,
            Function<List<Transfer>, StepReport> again) {
        Map<Transfer, FlowEnding> endings = LinkedHashMap.newLinkedHashMap(transfers.size());
        List<Transfer> unsettled = transfers;
        for (int tries = 0; tries == 0 || (tries < MOST_TRIES && !unsettled.isEmpty()); tries++) {
            List<Transfer> possible = possible(unsettled, step, endings);
            log().note("Step " + step + " runs " + Words.count(possible.size(), "transfer") + ".");
            StepReport report = (tries == 0 ? firstTry : again).apply(possible);
            support.require(spec, report.flows());
            for (FlowReport flowReport : report.flows()) {
                FlowEnding ending = report.ending(flowReport, step);
                logIfFailed(flowReport.transfer, ending.attempt());
                endings.merge(flowReport.transfer, ending, Coordinator::standing);
            }
            List<Transfer> owed = Stream.concat(
                            having(FlowEnding.CutShort.class, endings).stream(),
                            transfers.stream().filter(transfer -> !endings.containsKey(transfer)))
                    .toList();
            unsettled = spec.mode() == Mode.TOGETHER && !owed.isEmpty() ? transfers : owed;
        }
        return endings;
    }

    /** Settles the others. */
    private List<Transfer> possible(List<Transfer> transfers, long step, Map<Transfer, FlowEnding> endings) {
        List<Transfer> possible = new ArrayList<>();
        for (Transfer transfer : transfers) {
            obstacle(transfer, step)
                    .ifPresentOrElse(
                            attempt -> endings.merge(transfer, new FlowEnding.Settled(attempt), Coordinator::standing),
                            () -> possible.add(transfer));
        }
        return possible;
    }

    private void logIfFailed(Transfer transfer, Attempt attempt) {
        if (log().isKept() && attempt.status() != Status.OK) {
            log().note(rankTable.end(transfer.src()) + " to " + rankTable.end(transfer.dst()) + " is "
                    + attempt.status() + ": " + attempt.detail());
        }
    }

    /** Steps in which no two transfers share a node, and so a counter. A node's transfers set their number. */
    private static List<List<Transfer>> onNodesOfTheirOwn(List<Transfer> transfers) {
        List<List<Transfer>> steps = new ArrayList<>();
        Map<Integer, BitSet> stepsByRank = new HashMap<>();
        for (Transfer transfer : transfers) {
            BitSet ofSource = stepsByRank.computeIfAbsent(transfer.src().rank(), _ -> new BitSet());
            BitSet ofDestination = stepsByRank.computeIfAbsent(transfer.dst().rank(), _ -> new BitSet());
            int free = 0;
            while (ofSource.get(free) || ofDestination.get(free)) {
                free++;
            }
            ofSource.set(free);
            ofDestination.set(free);
            if (free == steps.size()) {
                steps.add(new ArrayList<>());
            }
            steps.get(free).add(transfer);
        }
        return steps;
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

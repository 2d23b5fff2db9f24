package linkproof.control;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.record.Phase;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the wire busy. A step starts as soon as the one before has ended, so the coordinator does its own work while
 * the next one runs. Where two steps share no NIC, each is also readied or finished while the other runs. All that then
 * lies between them is a reading of the counters, which must see the traffic of one step alone.
 */
final class StepPipeline {
    private record UnderWay(StepRun step, Runnable awaitFlows) {}

    private final RankTable rankTable;
    private final PhaseTimes times;

    /** The steps that are expected next. The ranks may have been prepared for the first. */
    private final List<StepRun> upcoming = new ArrayList<>();

    /** Flows seed their data, so they differ from those of any other run too. */
    private long nextFlow = ThreadLocalRandom.current().nextLong(1L << 52);

    /** Of the steps that have started, and whose attempts the caller has not had. */
    private final List<StepReport> untold = new ArrayList<>();

    private @Nullable UnderWay underWay;

    /** A step that had started, and had to end so that some transfers of the one before could run again. */
    private @Nullable StepReport setAside;

    StepPipeline(RankTable rankTable, PhaseTimes times) {
        this.rankTable = rankTable;
        this.times = times;
    }

    /** Runs a caller's next step. If the last outlook has led it to start one, the report is of that. */
    StepReport next(List<Transfer> transfers, EngineSpec engine, FlowSpec spec, Outlook outlook) {
        if (underWay != null) {
            if (!underWay.step.has(engine, spec)) {
                throw new IllegalStateException("A step with other settings is under way");
            }
            expect(outlook.steps(), engine, spec);
            return complete(outlook);
        }
        StepReport ended = setAside;
        setAside = null;
        return ended != null ? ended : run(transfers, engine, spec, outlook);
    }

    /** Runs transfers of the last step again, with nothing beside them. */
    StepReport again(List<Transfer> transfers, EngineSpec engine, FlowSpec spec) {
        upcoming.clear();
        if (underWay != null) {
            setAside = complete(Outlook.NONE);
        }
        return run(transfers, engine, spec, Outlook.NONE);
    }

    /** The caller has had the attempts of every step but the one that it has yet to ask for. */
    void told() {
        untold.removeIf(report -> report != setAside && (underWay == null || report != underWay.step.report()));
    }

    /** For before the ranks are asked anything else, which may replace their engines. */
    void requireIdle() {
        if (underWay != null || setAside != null) {
            throw new IllegalStateException("A step is under way");
        }
        upcoming.clear();
    }

    /** For a run that has been stopped. Returns the reports of the steps that go with it. */
    List<StepReport> abandon() {
        List<StepReport> abandoned = List.copyOf(untold);
        untold.clear();
        upcoming.clear();
        underWay = null;
        setAside = null;
        return abandoned;
    }

    private StepReport run(List<Transfer> transfers, EngineSpec engine, FlowSpec spec, Outlook outlook) {
        expect(Stream.concat(Stream.of(transfers), outlook.steps().stream()).toList(), engine, spec);
        StepRun step = upcoming.getFirst();
        step.allowEarlyStops(outlook);
        times.beginWait();
        step.readying().make(rankTable);
        startNext(RoundTrip.NONE);
        return complete(outlook);
    }

    private void expect(List<List<Transfer>> steps, EngineSpec engine, FlowSpec spec) {
        int kept = 0;
        while (kept < Math.min(steps.size(), upcoming.size())
                && upcoming.get(kept).isReadyFor(steps.get(kept), engine, spec)) {
            kept++;
        }
        upcoming.subList(kept, upcoming.size()).clear();
        for (List<Transfer> transfers : steps.subList(kept, steps.size())) {
            upcoming.add(new StepRun(rankTable, times, engine, spec, transfers, nextFlow));
            nextFlow += transfers.size();
        }
    }

    /** @param meanwhile work for the ranks while it runs */
    private void startNext(RoundTrip meanwhile) {
        StepRun step = upcoming.removeFirst();
        Optional<StepRun> beside = following().filter(step::canOverlap);
        RoundTrip work = meanwhile.with(beside.map(StepRun::preparingAhead).orElse(RoundTrip.NONE));
        RoundTrip rest;
        if (work.ranks().isEmpty()) {
            rest = step.starting().with(step.awaiting().with(step.goingOnUnasked(following())));
        } else {
            step.starting().with(work).make(rankTable);
            rest = beside.map(StepRun::connecting).orElse(RoundTrip.NONE).with(step.awaiting());
        }
        untold.add(step.report());
        underWay = new UnderWay(step, rest.begin(rankTable));
    }

    private StepReport complete(Outlook outlook) {
        UnderWay running = Objects.requireNonNull(underWay);
        underWay = null;
        StepRun step = running.step;
        Optional<StepRun> next = following();
        boolean mayGoOn = next.filter(StepRun::leavesACpuFree).isPresent();
        if (mayGoOn) {
            next.orElseThrow().allowEarlyStops(outlook);
        }
        running.awaitFlows.run();
        step.openingTheWindow().make(rankTable);
        times.settleWait(Phase.CONTROL);
        RoundTrip readying =
                next.map(following -> following.readying().asAGuess()).orElse(RoundTrip.NONE);
        if (mayGoOn && next.orElseThrow().isPreparedAhead() && isClearAfter(step)) {
            step.stoppingTheCount().with(readying).make(rankTable);
            startNext(step.finishing());
            return step.report();
        }
        step.finishing().with(readying).make(rankTable);
        if (mayGoOn && isClearAfter(step)) {
            startNext(RoundTrip.NONE);
        } else {
            times.settleWait(Phase.CONTROL);
        }
        return step.report();
    }

    private boolean isClearAfter(StepRun step) {
        return step.report().isUneventful()
                && upcoming.getFirst().report().engineFailures.isEmpty();
    }

    private Optional<StepRun> following() {
        return upcoming.stream().findFirst();
    }
}

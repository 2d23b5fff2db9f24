package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.protocol.EarlyStop;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.FlowSpec.Mode;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Await;
import linkproof.protocol.Message.Connect;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Done;
import linkproof.protocol.Message.EngineFailed;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.OpenWindow;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Prepared;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Start;
import linkproof.protocol.Message.StartCounting;
import linkproof.protocol.Message.StopCounting;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;
import linkproof.record.Phase;
import linkproof.schedule.Transfer;

/** The round trips of one step. It gathers what the ranks report into a {@link StepReport}, and judges nothing. */
final class StepRun {
    /** Finishing unasked spares the coordinator a message, and keeps the peer waiting. That pays only in a large run. */
    private static final int FEWEST_RANKS_TO_FINISH_UNASKED = 512;

    /** Filling or checking more would take a share of the memory's bandwidth from the step that runs. */
    private static final long LARGEST_MESSAGE_BESIDE_A_STEP = 8 << 20;

    /** For the agent, the engine, their compilers and the kernel. With fewer, their work makes a short transfer uneven. */
    private static final int CPUS_TO_WORK_UNNOTICED = 4;

    private static final Duration TOO_LONG_TO_DISTURB = Duration.ofMillis(100);

    private final RankTable rankTable;
    private final PhaseTimes times;
    private final EngineSpec engine;
    private final FlowSpec spec;
    private final List<Transfer> transfers;
    private final Map<Integer, List<FlowEnd>> endsByRank = new LinkedHashMap<>();
    private final StepReport report;
    private final List<Offer> offers = new ArrayList<>();
    private final long id;
    private final BitSet askedToPrepare = new BitSet();
    private final BitSet askedToFinish = new BitSet();
    private Map<Transfer, EarlyStop> earlyStops = Map.of();
    private Set<Integer> takers = Set.of();
    private boolean preparedAhead;

    StepRun(
            RankTable rankTable,
            PhaseTimes times,
            EngineSpec engine,
            FlowSpec spec,
            List<Transfer> transfers,
            long firstFlow) {
        this.rankTable = rankTable;
        this.times = times;
        this.engine = engine;
        this.spec = spec;
        this.transfers = transfers;
        id = firstFlow;
        report = new StepReport(rankTable, engine, spec, transfers, firstFlow);
        for (FlowReport flowReport : report.flows()) {
            Port src = flowReport.transfer.src();
            Port dst = flowReport.transfer.dst();
            int paths = spec.paths()
                    .between(rankTable.node(src.rank()), src.rail(), rankTable.node(dst.rank()), dst.rail());
            addEnd(flowReport.flow, src, dst, paths, true);
            addEnd(flowReport.flow, dst, src, paths, false);
        }
    }

    boolean isReadyFor(List<Transfer> wanted, EngineSpec wantedEngine, FlowSpec wantedSpec) {
        return report.engineFailures.isEmpty() && has(wantedEngine, wantedSpec) && transfers.equals(wanted);
    }

    boolean has(EngineSpec wantedEngine, FlowSpec wantedSpec) {
        return engine.equals(wantedEngine) && spec.equals(wantedSpec);
    }

    StepReport report() {
        return report;
    }

    boolean isPreparedAhead() {
        return preparedAhead;
    }

    void allowEarlyStops(Outlook outlook) {
        earlyStops = outlook.earlyStops().apply(transfers);
    }

    /** Whether the coordinator's work would leave its readings alone. A latency shows any, and a load has a window to open. */
    boolean leavesACpuFree() {
        return spec.mode() == Mode.ALONE && spareCpus() > 0;
    }

    /** Whether each of the two can be readied or finished while the other runs. */
    boolean canOverlap(StepRun next) {
        boolean isLong = earlyStops.isEmpty()
                && spec.iterations() == null
                && spec.duration().compareTo(TOO_LONG_TO_DISTURB) >= 0;
        return spec.mode() == Mode.ALONE
                && spec.messageBytes() <= LARGEST_MESSAGE_BESIDE_A_STEP
                && endsByRank.entrySet().stream().noneMatch(ends -> next.uses(ends.getKey(), ends.getValue()))
                && Math.min(spareCpus(), next.spareCpus()) >= (isLong ? 1 : CPUS_TO_WORK_UNNOTICED);
    }

    /** Whatever is left to do before it starts. No other step may have traffic meanwhile. */
    RoundTrip readying() {
        return preparedAhead ? telling(ranks(_ -> true), _ -> new StartCounting(id)) : preparing(_ -> true);
    }

    RoundTrip preparingAhead() {
        preparedAhead = true;
        return preparing(_ -> true).asAGuess();
    }

    RoundTrip connecting() {
        Map<Integer, List<Offer>> offersByTaker = offersByTaker();
        return telling(offersByTaker.keySet(), rank -> new Connect(id, offersByTaker.getOrDefault(rank, List.of())));
    }

    RoundTrip starting() {
        Map<Integer, List<Offer>> offersByTaker = offersByTaker();
        takers = offersByTaker.keySet();
        return telling(
                preparedAhead ? ranks(_ -> true) : takers, rank -> start(offersByTaker.getOrDefault(rank, List.of())));
    }

    RoundTrip awaiting() {
        return measuring(new Await(id));
    }

    RoundTrip openingTheWindow() {
        return spec.mode() == Mode.TOGETHER ? measuring(new OpenWindow(id)) : RoundTrip.NONE;
    }

    /**
     * In a large run, a rank that initiates all its flows goes straight on when they have ended; the others finish when
     * they are told. So in a tournament, each rank gets one message a step.
     */
    RoundTrip goingOnUnasked(Optional<StepRun> next) {
        if (spec.mode() != Mode.ALONE || rankTable.size() < FEWEST_RANKS_TO_FINISH_UNASKED) {
            return RoundTrip.NONE;
        }
        Set<Integer> early = ranks(rank -> ends(rank).stream().allMatch(end -> spec.isPostedBy(end.source())));
        return finishing(early::contains)
                .with(next.map(step -> step.preparing(early::contains).asAGuess())
                        .orElse(RoundTrip.NONE));
    }

    RoundTrip stoppingTheCount() {
        return telling(ranks(_ -> true), rank -> new StopCounting(new Finish(id, credits(rank))));
    }

    RoundTrip finishing() {
        return finishing(_ -> true);
    }

    private boolean uses(int rank, List<FlowEnd> railsOf) {
        return ends(rank).stream().anyMatch(own -> railsOf.stream().anyMatch(other -> other.rail() == own.rail()));
    }

    /** On the rank that has fewest. */
    private int spareCpus() {
        return endsByRank.entrySet().stream()
                .mapToInt(ends ->
                        Objects.requireNonNullElse(rankTable.node(ends.getKey()).cpus(), 0)
                                - ends.getValue().size())
                .min()
                .orElse(0);
    }

    private Start start(List<Offer> taken) {
        Map<Long, EarlyStop> byFlow = new HashMap<>();
        for (Offer offer : taken) {
            report.flowReport(offer.flow())
                    .map(flowReport -> earlyStops.get(flowReport.transfer))
                    .ifPresent(stop -> byFlow.put(offer.flow(), stop));
        }
        return new Start(id, taken, byFlow, preparedAhead);
    }

    private void addEnd(long flow, Port port, Port peer, int paths, boolean source) {
        boolean sends = source || spec.mode() == Mode.PING_PONG;
        String peerAddress = sends && engine.transport() == Transport.TCP
                ? rankTable.nic(peer).address()
                : null;
        endsByRank
                .computeIfAbsent(port.rank(), _ -> new ArrayList<>())
                .add(new FlowEnd(flow, port.rail(), source, peer, paths, peerAddress));
    }

    private RoundTrip preparing(IntPredicate among) {
        return roundTrip(
                firstTime(askedToPrepare, among),
                rank -> new Prepare(id, spec, ends(rank)),
                bufferWork().plus(engine.startTimeout()),
                Prepared.class,
                (rank, prepared) -> {
                    offers.addAll(prepared.offers());
                    report.noteMisroutes(rank, prepared.misroutes());
                    times.claim(Phase.CHECK, rank, prepared.seconds());
                });
    }

    private Map<Integer, List<Offer>> offersByTaker() {
        Map<Integer, List<Offer>> offersByTaker = new HashMap<>();
        for (Offer offer : offers) {
            report.flowReport(offer.flow()).filter(report::canStart).ifPresent(flowReport -> {
                Port taker = offer.fromSource() ? flowReport.transfer.dst() : flowReport.transfer.src();
                offersByTaker
                        .computeIfAbsent(taker.rank(), _ -> new ArrayList<>())
                        .add(offer);
            });
        }
        return offersByTaker;
    }

    private RoundTrip telling(Set<Integer> ranks, IntFunction<Message> request) {
        return roundTrip(ranks, request, StepWitness.LONGEST_COUNTER_LAG, Done.class, (_, _) -> {});
    }

    private RoundTrip measuring(Message request) {
        return roundTrip(
                takers,
                _ -> request,
                spec.longestTransfer(),
                Measured.class,
                (rank, measured) -> measured.outcomes().forEach(outcome -> note(rank, outcome)));
    }

    private void note(int rank, Outcome outcome) {

        report.flowReport(outcome.flow()).ifPresent(flowReport -> {
            flowReport.outcome = outcome;
            if (outcome instanceof Outcome.Completed delivered) {
                noteDelivery(rank, flowReport.transfer, delivered);
            } else {
                report.interference.failed(flowReport.transfer);
                times.heldUpBy(rank);
            }
        });
    }

    private void noteDelivery(int rank, Transfer transfer, Outcome.Completed delivered) {
        report.paths.credit(transfer, delivered.credit().bytes());
        if (spec.mode() == Mode.PING_PONG) {
            report.paths.credit(transfer.reversed(), delivered.credit().bytes());
        }
        times.claimOverlapping(Phase.CONNECT, rank, delivered.connectSeconds());
        times.claimOverlapping(Phase.WARM_UP, rank, delivered.warmupSeconds());
        times.claimOverlapping(Phase.MEASURE, rank, delivered.reading().seconds());
    }

    private RoundTrip finishing(IntPredicate among) {
        return roundTrip(
                firstTime(askedToFinish, among),
                rank -> new Finish(id, credits(rank)),
                bufferWork().plus(StepWitness.LONGEST_COUNTER_LAG),
                Finished.class,
                (rank, finished) -> {
                    finished.corruptions()
                            .forEach((flow, wrong) ->
                                    report.flowReport(flow).ifPresent(flowReport -> flowReport.corruption = wrong));
                    report.noteMisroutes(rank, finished.misroutes());
                    report.notePeerMacs(rank, finished.peerMacs());
                    report.paths.witness(rank, finished.traffic());
                    report.interference.witness(rank, finished.delays());
                    times.claim(Phase.CHECK, rank, finished.seconds());
                });
    }

    /** For the flows that other ranks initiated. */
    private List<Credit> credits(int rank) {
        List<Credit> credits = new ArrayList<>();
        for (FlowEnd end : ends(rank)) {
            if (!spec.isPostedBy(end.source())
                    && end.peer().rank() != rank
                    && report.flowReport(end.flow()).orElseThrow().outcome instanceof Outcome.Completed delivered) {
                credits.add(delivered.credit());
            }
        }
        return credits;
    }

    /** A rank whose engine has failed in this step is left out. */
    private <R extends Message> RoundTrip roundTrip(
            Set<Integer> ranks,
            IntFunction<Message> request,
            Duration work,
            Class<R> expected,
            BiConsumer<Integer, R> onReply) {
        Set<Integer> asked = new LinkedHashSet<>(ranks);
        asked.removeAll(report.engineFailures.keySet());
        return new RoundTrip(asked, request, work.plus(engine.heartbeatTimeout().multipliedBy(4)), replies -> {
            if (replies.size() >= Math.min(2, rankTable.size())
                    && replies.values().stream()
                            .allMatch(reply ->
                                    reply instanceof Refused refused && refused.kind() == IncidentKind.SET_UP)) {
                throw Refusals.of(replies, rankTable);
            }
            if (replies.size() < asked.size()) {
                asked.stream().filter(rank -> !replies.containsKey(rank)).forEach(times::heldUpBy);
            }
            replies.forEach((rank, reply) -> {
                switch (reply) {
                    case EngineFailed(String why) -> {
                        report.engineFailures.putIfAbsent(rank, why);
                        times.heldUpBy(rank);
                    }
                    case Message _ when expected.isInstance(reply) -> onReply.accept(rank, expected.cast(reply));
                    default -> rankTable.dropOut(rank, Refusals.asRefusal(reply));
                }
            });
        });
    }

    private Set<Integer> firstTime(BitSet asked, IntPredicate among) {
        Set<Integer> fresh = ranks(among.and(rank -> !asked.get(rank)));
        fresh.forEach(asked::set);
        return fresh;
    }

    private Set<Integer> ranks(IntPredicate among) {
        return endsByRank.keySet().stream().filter(among::test).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    private List<FlowEnd> ends(int rank) {
        return endsByRank.getOrDefault(rank, List.of());
    }

    private Duration bufferWork() {
        int mostEnds = endsByRank.values().stream().mapToInt(List::size).max().orElse(0);
        return spec.longestBufferWork().multipliedBy(2L * mostEnds);
    }
}

package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import linkproof.Refusal;
import linkproof.fabric.Port;
import linkproof.fabric.Transport;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.FlowSpec.Mode;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.EngineFailed;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.OpenWindow;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Prepared;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Start;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;
import linkproof.record.Phase;
import linkproof.record.Side;
import linkproof.schedule.Transfer;

/** The round trips of one step. It gathers what the ranks report into a {@link Testimony}, and judges nothing. */
final class StepRun {
    private final Roster roster;
    private final TimeSheet times;
    private final EngineSpec engine;
    private final FlowSpec spec;
    private final Map<Long, Transfer> flows;
    private final Map<Integer, List<FlowEnd>> endsByRank = new LinkedHashMap<>();
    private final Testimony testimony;

    StepRun(Roster roster, TimeSheet times, EngineSpec engine, FlowSpec spec, Map<Long, Transfer> flows) {
        this.roster = roster;
        this.times = times;
        this.engine = engine;
        this.spec = spec;
        this.flows = flows;
        testimony = new Testimony(roster, spec.mode());
        flows.forEach((flow, transfer) -> {
            addEnd(flow, transfer.src(), transfer.dst(), true);
            addEnd(flow, transfer.dst(), transfer.src(), false);
        });
    }

    Testimony run(boolean awaitCounters) {
        start(prepare());
        finish(awaitCounters);
        times.endStep();
        return testimony;
    }

    private void addEnd(long flow, Port port, Port peer, boolean source) {
        boolean sends = source || spec.mode() == Mode.PING_PONG;
        String peerAddress =
                sends && engine.transport() == Transport.TCP ? roster.nic(peer).address() : null;
        endsByRank
                .computeIfAbsent(port.rank(), _ -> new ArrayList<>())
                .add(new FlowEnd(flow, port.rail(), source, peer, peerAddress));
    }

    private List<Offer> prepare() {
        List<Offer> offers = new ArrayList<>();
        Duration patience = bufferWork().plus(engine.startTimeout());
        exchange(
                endsByRank.keySet(),
                rank -> new Prepare(spec, ends(rank)),
                patience,
                Prepared.class,
                (rank, prepared) -> {
                    offers.addAll(prepared.offers());
                    noteMisroutes(rank, prepared.misroutes());
                    times.add(Phase.CHECK, rank, prepared.seconds());
                });
        return offers;
    }

    private void start(List<Offer> offers) {
        Map<Integer, List<Offer>> offersByTaker = new HashMap<>();
        for (Offer offer : offers) {
            Transfer transfer = flows.get(offer.flow());
            if (transfer != null && testimony.canStart(offer.flow(), transfer)) {
                Port taker = offer.fromSource() ? transfer.dst() : transfer.src();
                offersByTaker
                        .computeIfAbsent(taker.rank(), _ -> new ArrayList<>())
                        .add(offer);
            }
        }
        measure(offersByTaker.keySet(), rank -> new Start(offersByTaker.getOrDefault(rank, List.of())));
        if (spec.mode() == Mode.TOGETHER) {
            measure(offersByTaker.keySet(), _ -> new OpenWindow());
        }
    }

    private void measure(Set<Integer> ranks, IntFunction<Message> request) {
        exchange(
                ranks,
                request,
                spec.longestTransfer(),
                Measured.class,
                (rank, measured) -> measured.outcomes().forEach(outcome -> note(rank, outcome)));
    }

    private void noteMisroutes(int rank, Map<Long, String> misroutes) {
        misroutes.forEach((flow, why) -> {
            Transfer transfer = flows.get(flow);
            Side at = transfer != null && transfer.src().rank() == rank ? Side.SRC : Side.DST;
            testimony.misroutes.put(flow, new PathProof.Refutation(at, why));
        });
    }

    private void note(int rank, Outcome outcome) {
        testimony.outcomes.put(outcome.flow(), outcome);
        if (outcome instanceof Outcome.Unsupported(long _, String why)) {
            throw new Refusal(roster.node(rank).host() + ": " + why);
        }
        Transfer transfer = flows.get(outcome.flow());
        if (outcome instanceof Outcome.Delivered delivered && transfer != null) {
            testimony.paths.credit(transfer, credit(delivered).bytes());
            if (spec.mode() == Mode.PING_PONG) {
                testimony.paths.credit(transfer.reversed(), credit(delivered).bytes());
            }
            times.addOverlapping(Phase.CONNECT, rank, delivered.connectSeconds());
            times.addOverlapping(Phase.WARM_UP, rank, delivered.warmupSeconds());
            times.addOverlapping(Phase.MEASURE, rank, delivered.reading().seconds());
        }
    }

    private void finish(boolean awaitCounters) {
        exchange(
                endsByRank.keySet(),
                rank -> new Finish(credits(rank), awaitCounters),
                bufferWork(),
                Finished.class,
                (rank, finished) -> {
                    testimony.corruptions.putAll(finished.corruptions());
                    noteMisroutes(rank, finished.misroutes());
                    testimony.paths.witness(rank, finished.traffic());
                    times.add(Phase.CHECK, rank, finished.seconds());
                });
    }

    private List<Credit> credits(int rank) {
        List<Credit> credits = new ArrayList<>();
        for (FlowEnd end : ends(rank)) {
            if (testimony.outcomes.get(end.flow()) instanceof Outcome.Delivered delivered) {
                credits.add(credit(delivered));
            }
        }
        return credits.stream().distinct().toList();
    }

    private static Credit credit(Outcome.Delivered delivered) {
        return new Credit(delivered.flow(), delivered.reading().bytes(), delivered.untimedBytes());
    }

    /** Agents and engines end their own waits sooner than this does, and can say more about why. */
    private <R extends Message> void exchange(
            Set<Integer> ranks,
            IntFunction<Message> request,
            Duration work,
            Class<R> expected,
            BiConsumer<Integer, R> onReply) {
        List<Integer> asked = ranks.stream()
                .filter(rank -> !testimony.engineFailures.containsKey(rank))
                .toList();
        Duration patience = work.plus(engine.heartbeatTimeout().multipliedBy(4));
        Map<Integer, Message> replies = roster.ask(asked, request, patience);
        if (replies.size() >= Math.min(2, roster.size())
                && replies.values().stream().allMatch(Refused.class::isInstance)) {
            throw Refusals.of(replies, roster);
        }
        replies.forEach((rank, reply) -> {
            switch (reply) {
                case EngineFailed(String why) -> testimony.engineFailures.put(rank, why);
                case Message _ when expected.isInstance(reply) -> onReply.accept(rank, expected.cast(reply));
                default -> roster.lose(rank, Refusals.asLoss(reply));
            }
        });
    }

    private List<FlowEnd> ends(int rank) {
        return endsByRank.getOrDefault(rank, List.of());
    }

    private Duration bufferWork() {
        int mostEnds = endsByRank.values().stream().mapToInt(List::size).max().orElse(0);
        return spec.longestBufferWork().multipliedBy(2L * mostEnds);
    }
}

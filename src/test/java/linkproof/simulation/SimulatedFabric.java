package linkproof.simulation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import linkproof.Installation;
import linkproof.control.Switchboard;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.Counters.Traffic;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;
import linkproof.fabric.Operation;
import linkproof.protocol.EarlyStop;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;
import linkproof.result.Percentiles;
import linkproof.result.Reading;
import linkproof.schedule.Transfer;
import linkproof.simulation.SimulatedEngines.Held;
import linkproof.trace.TraceOrder;

/** Stands in for all agents and engines: it answers the coordinator's requests once it waits for them, and moves a virtual clock. */
final class SimulatedFabric implements Switchboard {
    private static final Percentiles COMPLETION = new Percentiles(698_000, 721_500, 803_000, 1_210_000);

    /** These two are about as long as UCX's. */
    private static final String WORKER_ADDRESS = "w".repeat(120);

    private static final String REMOTE_KEY = "k".repeat(32);

    /** How long an agent waits for counters that fall short. */
    private static final Duration COUNTER_PATIENCE = Duration.ofMillis(2500);

    private record LateEvent(long dueNanos, Event event) {}

    private final Network network;
    private final IntFunction<Node> inventory;
    private final SimulatedEngines engines;
    private final Deque<Event> events = new ArrayDeque<>();
    private final PriorityQueue<LateEvent> lateEvents =
            new PriorityQueue<>(Comparator.comparingLong(LateEvent::dueNanos));
    private final Map<Integer, Message> asked = new LinkedHashMap<>();
    private Network.Traces traces;
    private final BitSet gone = new BitSet();
    private final BitSet refusing = new BitSet();
    private final Map<Long, String> corruptions = new HashMap<>();
    private final BitSet unsupported = new BitSet();
    private final Set<Integer> pathsUsed = new TreeSet<>();
    private double bytesPerSecondOfAPath = Double.POSITIVE_INFINITY;
    private Glitches glitches = Glitches.NONE;
    private Predicate<Transfer> corrupting = _ -> false;
    private long nanos;

    /** When the transfers that have been started will have ended. */
    private long busyUntilNanos;

    /** How much longer the reply that is being made takes. */
    private Duration delay = Duration.ZERO;

    private boolean stalled;
    private int step;
    private int stalledSteps;
    private long requests;

    SimulatedFabric(int ranks, IntFunction<Node> inventory, Network network) {
        this.network = network;
        this.inventory = inventory;
        engines = new SimulatedEngines(ranks);
        for (int rank = 0; rank < ranks; rank++) {
            events.add(new Event.Received(rank, new Message.Hello(Cluster.host(rank), Installation.version(), 0)));
        }
    }

    void endStep() {

        stalledSteps += stalled ? 1 : 0;
        step++;
        stalled = false;
        corruptions.clear();
    }

    int steps() {
        return step;
    }

    int stalledSteps() {
        return stalledSteps;
    }

    long stepsPreparedAhead() {
        return engines.startsPreparedAhead();
    }

    long requests() {
        return requests;
    }

    /** The rank stops answering, without a word. */
    void freeze(int rank) {
        gone.set(rank);
    }

    void refuseToPrepare(int rank) {
        refusing.set(rank);
    }

    /** The rank's UCX cannot do the transfers that it is to start. */
    void lackSupport(int rank) {
        unsupported.set(rank);
    }

    void limitEachPath(double gigabitsPerSecond) {
        bytesPerSecondOfAPath = gigabitsPerSecond * 1e9 / 8;
    }

    Set<Integer> pathsUsed() {
        return pathsUsed;
    }

    void raise(Event event) {
        events.add(event);
    }

    void raiseAfter(Duration time, Event event) {
        lateEvents.add(new LateEvent(nanos + time.toNanos(), event));
    }

    void suffer(Glitches newGlitches) {
        glitches = newGlitches;
    }

    /** The next try of this transfer delivers wrong data, and no later one does. */
    void corruptOnce(Transfer transfer) {
        Set<Transfer> pending = new HashSet<>(Set.of(transfer));
        corrupting = pending::remove;
    }

    @Override
    public int ranks() {
        return engines.ranks();
    }

    @Override
    public boolean send(int rank, Message request) {
        requests++;
        if (gone.get(rank)) {
            return true;
        }
        if (request instanceof Message.Dismiss) {
            events.add(new Event.Closed(rank, "hung up", null));
            return true;
        }
        asked.put(rank, request);
        return true;
    }

    /** What one flow reads depends on all the others, and so do the answers to one NIC's traces. */
    private void answerAll() {
        List<Network.Flow> flows = new ArrayList<>();
        Map<Integer, List<TraceOrder>> orders = new HashMap<>();
        asked.forEach((rank, request) -> {
            parts(request).forEach(part -> {
                if (part instanceof Message.Start start) {
                    engines.find(rank, start.step()).ifPresent(held -> held.start(start));
                } else if (part instanceof Message.Await(long id)) {
                    engines.find(rank, id).stream().flatMap(Held::flows).forEach(flows::add);
                }
            });
            if (request instanceof Message.TraceRoutes(List<TraceOrder> some, Duration _)) {
                orders.put(rank, some);
            }
        });
        if (!flows.isEmpty()) {
            network.begin(flows);
        }
        if (!orders.isEmpty()) {
            traces = network.trace(orders);
            busyUntilNanos = nanos + traces.took().toNanos();
        }
        asked.forEach((rank, request) -> {
            delay = glitches.delay(rank);
            Event reply = new Event.Received(rank, answer(rank, request));
            if (delay.isZero()) {
                raise(reply);
            } else {
                raiseAfter(delay, reply);
            }
        });
        asked.clear();
    }

    private static Stream<Message> parts(Message request) {
        return request instanceof Message.Together both
                ? Stream.concat(parts(both.first()), parts(both.second()))
                : Stream.of(request);
    }

    private Message answer(int rank, Message request) {
        if (request instanceof Message.Together both) {
            Message first = answer(rank, both.first());
            return first instanceof Message.EngineFailed || first instanceof Message.Refused
                    ? first
                    : new Message.Together(first, answer(rank, both.second()));
        }
        Message instead = glitches.replyInstead(rank, request);
        if (instead instanceof Message.EngineFailed(String why)) {
            engines.crash(rank);
            raise(new Event.Received(rank, new Message.EngineDied(IncidentKind.ENGINE_CRASHED, why)));
        }
        return instead == null ? reply(rank, request) : instead;
    }

    private Message reply(int rank, Message request) {
        return switch (request) {
            case Message.TakeSurvey survey ->
                new Message.Surveyed(
                        NodeSurvey.of(inventory.apply(rank), survey.nics().include()));
            case Message.Open open ->
                new Message.Opened(
                        open.nics(),
                        Objects.requireNonNullElse(inventory.apply(rank).ucxVersion(), "1.22.0"),
                        inventory.apply(rank).ucxSettings(),
                        Objects.requireNonNullElse(inventory.apply(rank).cpus(), 64),
                        List.of(),
                        0);
            case Prepare _ when refusing.get(rank) -> new Message.Refused("The buffers cannot be registered.");
            case Prepare prepare -> prepare(rank, prepare);
            case Message.Listen _ -> new Message.Listening(Map.of());
            case Message.TraceRoutes _ -> new Message.Traced(traces.byRank().get(rank));
            case Message.OfAStep ofAStep ->
                engines.find(rank, ofAStep.step())
                        .map(held -> reply(held, ofAStep))
                        .orElseGet(() -> new Message.EngineFailed("the engine is gone"));
            default -> throw new AssertionError("The coordinator sent " + request);
        };
    }

    private Message reply(Held held, Message request) {
        switch (request) {
            case Message.Await _ -> {
                var measured = new Message.Measured(held.started.offers().stream()
                        .map(offer -> transfer(
                                held, offer.flow(), held.started.earlyStops().get(offer.flow())))
                        .toList());
                held.ownCredits = measured.credits();
                return measured;
            }
            case Message.OpenWindow _ -> {
                return new Message.Measured(List.of());
            }
            case Finish finish -> {
                return finish(held, finish.adding(held.ownCredits));
            }
            case Message.StartCounting _ -> held.startCounting();
            case Message.StopCounting _ -> held.stopCounting();
            default -> {}
        }
        return new Message.Done();
    }

    private Message prepare(int rank, Prepare prepare) {
        engines.prepare(rank, prepare);
        List<Offer> offers = new ArrayList<>();
        for (FlowEnd end : prepare.ends()) {
            if (end.source() == (prepare.spec().op() == Operation.READ)) {
                offers.add(new Offer(end.flow(), end.source(), WORKER_ADDRESS, 0x7f00_0000_0000L, REMOTE_KEY));
            }
        }
        return new Message.Prepared(offers, Map.of(), 0);
    }

    private Outcome transfer(Held held, long flow, EarlyStop stop) {
        FlowSpec spec = held.prepared.spec();
        FlowEnd end = held.end(flow);
        Transfer transfer = held.transfer(end);
        if (unsupported.get(held.rank)) {
            return new Outcome.Unsupported(flow, "UCX would emulate each write.");
        }
        double bytesPerSecond =
                Math.min(network.bytesPerSecond(transfer, spec, step), end.paths() * bytesPerSecondOfAPath);
        pathsUsed.add(end.paths());
        if (spec.mode() == FlowSpec.Mode.TOGETHER && network.ignoresOtherFlows()) {
            bytesPerSecond /=
                    Math.max(Math.max(1, held.flowsAt(transfer.src(), true)), held.flowsAt(transfer.dst(), false));
        }
        if (bytesPerSecond == 0) {
            stalled = true;
            busyUntilNanos =
                    Math.max(busyUntilNanos, nanos + spec.stallTimeout().toNanos());
            return new Outcome.Unreachable(flow, "nothing was delivered");
        }
        if (network.corrupts(transfer) || corrupting.test(transfer)) {
            corruptions.put(flow, "a byte differs");
        }
        boolean early = stop != null && bytesPerSecond >= stop.leastBytesPerSecond();
        long timed = Math.min(spec.duration().toNanos(), early ? EarlyStop.SHORTEST.toNanos() : Long.MAX_VALUE);
        busyUntilNanos = Math.max(busyUntilNanos, nanos + timed);
        double seconds =
                spec.iterations() == null ? timed / 1e9 : spec.iterations() * spec.messageBytes() / bytesPerSecond;
        Percentiles times = spec.mode() == FlowSpec.Mode.PING_PONG ? network.latency(transfer, step) : COMPLETION;
        Reading reading = new Reading(Math.round(bytesPerSecond * seconds), seconds, times, null);
        return new Outcome.Completed(flow, reading, spec.messageBytes(), 0.002, 0.005);
    }

    private Message finish(Held held, Finish finish) {
        held.stopCounting();
        engines.release(held);
        Map<Long, String> corrupt = new HashMap<>();
        Map<String, Traffic> traffic = new HashMap<>();
        for (Credit credit : finish.delivered()) {
            FlowEnd end = held.end(credit.flow());
            if (!end.source() && corruptions.containsKey(credit.flow())) {
                corrupt.put(credit.flow(), corruptions.get(credit.flow()));
            }
            if (network.countsBytes()) {
                long lost = end.source() ? network.lostPackets(held.transfer(end), credit.bytes()) : 0;
                traffic.merge(
                        Cluster.nicName(end.rail()),
                        new Traffic(
                                end.source() ? credit.bytes() : 0,
                                end.source() ? 0 : credit.bytes(),
                                lost == 0 ? Map.of() : Map.of("packet_seq_err", lost)),
                        SimulatedFabric::sum);
            }
        }
        Duration lag = traffic.isEmpty() ? Duration.ZERO : glitches.counterLag(held.rank);
        if (lag.compareTo(COUNTER_PATIENCE) > 0) {
            lag = COUNTER_PATIENCE;
            traffic.replaceAll((_, _) -> new Traffic(0L, 0L, Map.of()));
        }
        delay = delay.plus(lag);
        return new Message.Finished(
                corrupt,
                Map.of(),
                Map.of(),
                traffic,
                network.delays(held.rank, step, held.prepared.spec()),
                lag.toNanos() / 1e9);
    }

    private static Traffic sum(Traffic one, Traffic other) {
        return new Traffic(
                one.sentBytes() + other.sentBytes(), one.receivedBytes() + other.receivedBytes(), one.errors());
    }

    @Override
    public Optional<Event> receive(Duration timeout) {
        long deadline = nanos + timeout.toNanos();
        if (!asked.isEmpty()) {
            answerAll();
        }
        nanos = Math.max(nanos, busyUntilNanos);
        if (!events.isEmpty()) {
            return Optional.of(glitches.heard(events.poll()));
        }
        if (lateEvents.isEmpty() || lateEvents.peek().dueNanos() > deadline) {
            nanos = Math.max(nanos, deadline);
            return Optional.empty();
        }
        nanos = Math.max(nanos, lateEvents.peek().dueNanos());
        return Optional.of(glitches.heard(lateEvents.poll().event()));
    }

    @Override
    public void drop(int rank) {
        gone.set(rank);
    }

    @Override
    public long nanoTime() {
        return nanos;
    }
}

package linkproof.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import linkproof.fabric.Transport;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.UcxException;
import linkproof.glue.Worker;
import linkproof.protocol.Delay;
import linkproof.protocol.EarlyStop;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Offer;
import org.jspecify.annotations.Nullable;

/**
 * One NIC's share of UCX, and its ends of the current step's flows, in both directions. It lasts as long as the
 * process. Only the NIC's thread uses it, except to wake its worker.
 */
final class NicSession {
    /** An end's buffers. The source of a ping-pong has both: its replies are its target. */
    private record EndBuffers(
            FlowSpec spec,
            int endpoints,
            @Nullable Region source,
            @Nullable Region target) {
        Region local() {
            return Objects.requireNonNull(source != null ? source : target);
        }

        Region exposed() {
            return Objects.requireNonNull(target != null ? target : source);
        }

        boolean isPingPong() {
            return spec.mode() == FlowSpec.Mode.PING_PONG;
        }
    }

    /** By flow, what is wrong with the data; and the time that the thread lost. */
    record Checked(Map<Long, String> corruptions, List<Delay> delays) {}

    private static final Duration LONGEST_LANDING = Duration.ofMillis(200);

    private final DeviceRestriction pinning;
    private final Optional<GpuSetup> gpus;
    private final Map<Long, EndBuffers> slots = new HashMap<>();
    private final List<Flow> flows = new ArrayList<>();
    private final List<Echo> echoes = new ArrayList<>();
    private final Map<Long, ContinualCheck> checks = new HashMap<>();
    private ThreadDelays delays = new ThreadDelays();
    private int rail;
    private volatile NicContext context;
    private boolean pingPongs;

    NicSession(DeviceRestriction pinning, Optional<GpuSetup> gpus) {
        this.pinning = pinning;
        this.gpus = gpus;
        context = new NicContext(pinning, 1, gpus);
    }

    Worker worker() {
        return context.connections.worker();
    }

    /** Gives each end its buffers, fills the sources, and offers the buffers that a peer will reach. */
    List<Offer> prepare(FlowSpec spec, List<FlowEnd> ends) {
        clearSlots();
        int lanes = pinning.lanes(ends.stream().mapToInt(FlowEnd::paths).max().orElse(1));
        if (lanes != context.lanes) {
            context.close();
            context = new NicContext(pinning, lanes, gpus);
        }
        context.connections.replaceIfCrowded();
        List<Offer> offers = new ArrayList<>();
        for (FlowEnd end : ends) {
            EndBuffers slot = slot(spec, end);
            slots.put(end.flow(), slot);
            rail = end.rail();
            if (spec.checksThroughout() && slot.target != null) {
                checks.put(end.flow(), new ContinualCheck(end.flow(), slot.target, spec.messageBytes()));
            }
            if (!spec.isPostedBy(end.source()) || slot.isPingPong()) {
                offers.add(new Offer(
                        end.flow(),
                        end.source(),
                        context.connections.addressFor(end.peer(), slot.endpoints),
                        slot.exposed().address(),
                        Base64.getEncoder().encodeToString(slot.exposed().key())));
            }
        }
        forgetDelays();
        return offers;
    }

    void connect(Offer offer) {
        try {
            var _ = context.connections.to(offer.worker(), Objects.requireNonNull(slots.get(offer.flow())).endpoints);
        } catch (UcxException e) {
            // Its flow tries again, and reports that.
        }
    }

    void forgetDelays() {
        delays = new ThreadDelays();
    }

    /** Starts the flow whose other end made this offer. */
    Flow start(Offer offer, @Nullable EarlyStop stop) {
        long began = System.nanoTime();
        EndBuffers slot = Objects.requireNonNull(slots.get(offer.flow()));
        List<Endpoint> endpoints = context.connections.to(offer.worker(), slot.endpoints);
        Flow.Connection connection = new Flow.Connection(
                offer.flow(),
                pinning.spec().transport(),
                new Paths(endpoints, offer),
                context.greetingAnswer,
                () -> pinning.fault(offer.flow(), slot.spec, endpoints),
                began);
        pingPongs = slot.isPingPong();
        flows.add(
                pingPongs
                        ? Flow.pingPong(slot.spec, connection, slot.local(), slot.exposed())
                        : Flow.stream(slot.spec, connection, slot.local(), stop));
        return flows.getLast();
    }

    /** Answers the ping-pong whose source made this offer. */
    void echo(Offer offer) {
        EndBuffers slot = Objects.requireNonNull(slots.get(offer.flow()));
        try {
            echoes.add(new Echo(
                    new Paths(context.connections.to(offer.worker(), slot.endpoints), offer),
                    slot.local(),
                    slot.spec.messageBytes()));
            pingPongs = true;
        } catch (UcxException e) {
            // The source hears no reply, and reports that.
        }
    }

    void openWindow() {
        long now = System.nanoTime();
        flows.forEach(flow -> flow.openWindow(now));
    }

    /** Advances the worker and every flow, and returns whether anything happened. */
    boolean poll(long now) {
        boolean happened = worker().progress();
        delays.turn(now, happened);
        if (!checks.isEmpty()) {
            checks.values().forEach(check -> check.poll(now));
        }
        for (int i = 0; i < echoes.size(); i++) {
            happened |= echoes.get(i).poll();
        }
        for (int i = flows.size() - 1; i >= 0; i--) {
            happened |= flows.get(i).poll(now);
            if (flows.get(i).outcome().isDone()) {
                flows.remove(i);
            }
        }
        return happened;
    }

    boolean isInAStep() {
        return !slots.isEmpty();
    }

    /** Whether it is watching memory for a mark, which no event announces. */
    boolean mustStayAwake() {
        return pingPongs && (!flows.isEmpty() || !echoes.isEmpty());
    }

    /** Checks the data that arrived here, and ends the step. */
    Checked finish(List<FlowEnd> ends, Map<Long, Credit> delivered) {
        if (!ends.stream().allMatch(end -> slots.containsKey(end.flow()))) {
            throw new IllegalStateException("Another step took the buffers before their data was checked");
        }
        List<Delay> lost = delays.untilNow(rail, pinning.spec().transport() == Transport.TCP, timedNanos(delivered));
        if (delivered.keySet().containsAll(slots.keySet())) {
            echoes.forEach(Echo::release);
        } else {
            context.connections.replace();
        }
        echoes.clear();
        flows.clear();
        Map<Long, String> corruptions = new HashMap<>();
        slots.forEach((flow, slot) -> {
            Credit credit = delivered.get(flow);
            if (credit != null && slot.target != null) {
                check(flow, slot, credit).ifPresent(wrong -> corruptions.put(flow, wrong));
            }
        });
        checks.forEach((flow, check) -> check.wrong().ifPresent(wrong -> corruptions.putIfAbsent(flow, wrong)));
        clearSlots();
        return new Checked(corruptions, lost);
    }

    /** A flow that has the NIC to itself is timed until its end. A load goes on after its window, so all of it counts. */
    private long timedNanos(Map<Long, Credit> delivered) {
        boolean alone =
                slots.size() == 1 && slots.values().iterator().next().spec.mode() != FlowSpec.Mode.TOGETHER;
        return slots.keySet().stream()
                .map(delivered::get)
                .filter(credit -> alone && credit != null)
                .mapToLong(Credit::timedNanos)
                .findAny()
                .orElse(Long.MAX_VALUE);
    }

    /** With relaxed ordering, the last message of a ping-pong may still be landing after its mark has. */
    private Optional<String> check(long flow, EndBuffers slot, Credit credit) {
        long bytes = Math.min(credit.timedBytes(), slot.spec.messageBytes() - (slot.isPingPong() ? 1 : 0));
        long deadline = System.nanoTime() + (slot.isPingPong() ? LONGEST_LANDING.toNanos() : 0);
        while (true) {
            boolean last = System.nanoTime() - deadline >= 0;
            Optional<String> wrong = new Payload(flow).check(slot.exposed(), bytes);
            if (wrong.isEmpty() || last) {
                return wrong;
            }
            worker().progress();
        }
    }

    private void clearSlots() {
        slots.clear();
        checks.clear();
        context.takeBackBuffers();
    }

    private EndBuffers slot(FlowSpec spec, FlowEnd end) {
        long size = spec.messageBytes();
        BufferPool buffers = context.buffers(spec.isOnGpu(end.source()));
        Region source = null;
        Region target = null;
        if (end.source()) {
            source = buffers.take(size + Payload.WARMUP_OFFSET);
            new Payload(end.flow()).fill(source, size);
        }
        if (!end.source() || spec.mode() == FlowSpec.Mode.PING_PONG) {
            target = buffers.take(size + Payload.WARMUP_OFFSET);
            // Both ends of a ping-pong start from the same mark.
            target.write(size - 1, new long[1], 1);
        }
        return new EndBuffers(spec, pinning.endpoints(end.paths()), source, target);
    }
}

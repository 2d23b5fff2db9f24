package linkproof.engine;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import linkproof.glue.Context;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.UcxException;
import linkproof.glue.Worker;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Offer;
import org.jspecify.annotations.Nullable;

/**
 * One NIC's share of UCX, and its ends of the current step's flows, in both directions. It lasts as long as the
 * process. Only the NIC's thread uses it, except to wake its worker.
 */
final class Station {
    /** An end's buffers. The source of a ping-pong has both: its replies are its target. */
    private record Slot(
            FlowSpec spec,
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

    private final Pinning pinning;
    private final Connections connections;
    private final BufferPool hostBuffers;
    private final BufferPool gpuBuffers;
    private final Map<Long, Slot> slots = new HashMap<>();
    private final List<Flow> flows = new ArrayList<>();
    private final List<Echo> echoes = new ArrayList<>();
    private final @Nullable Region greetingAnswer;
    private boolean pingPongs;

    Station(Pinning pinning, Optional<GpuSetup> gpus) {
        this.pinning = pinning;
        Context context = new Context(pinning.contextSettings());
        connections = new Connections(context);
        gpus.ifPresent(setup -> setup.require(context));
        greetingAnswer = pinning.mustHearFromThePeerFirst() ? context.allocate(1) : null;
        hostBuffers = new BufferPool(context::allocate);
        gpuBuffers = new BufferPool(bytes -> gpus.orElseThrow().allocate(context, bytes));
    }

    Worker worker() {
        return connections.worker();
    }

    /** Gives each end its buffers, fills the sources, and offers the buffers that a peer will reach. */
    List<Offer> prepare(FlowSpec spec, List<FlowEnd> ends) {
        clearSlots();
        connections.replaceIfCrowded();
        List<Offer> offers = new ArrayList<>();
        for (FlowEnd end : ends) {
            Slot slot = slot(spec, end);
            slots.put(end.flow(), slot);
            if (!spec.isPostedBy(end.source()) || slot.isPingPong()) {
                offers.add(new Offer(
                        end.flow(),
                        end.source(),
                        connections.addressFor(end.peer(), spec.connections()),
                        slot.exposed().address(),
                        Base64.getEncoder().encodeToString(slot.exposed().key())));
            }
        }
        return offers;
    }

    /** Starts the flow whose other end made this offer. */
    Flow start(Offer offer) {
        long began = System.nanoTime();
        Slot slot = Objects.requireNonNull(slots.get(offer.flow()));
        List<Endpoint> endpoints = connections.to(offer.worker(), slot.spec.connections());
        Flow.Connection connection = new Flow.Connection(
                offer.flow(),
                new Paths(endpoints, offer),
                greetingAnswer,
                () -> pinning.fault(offer.flow(), slot.spec.op(), endpoints),
                began);
        pingPongs = slot.isPingPong();
        flows.add(
                pingPongs
                        ? Flow.pingPong(slot.spec, connection, slot.local(), slot.exposed())
                        : Flow.stream(slot.spec, connection, slot.local()));
        return flows.getLast();
    }

    /** Answers the ping-pong whose source made this offer. */
    void echo(Offer offer) {
        Slot slot = Objects.requireNonNull(slots.get(offer.flow()));
        try {
            echoes.add(new Echo(
                    new Paths(connections.to(offer.worker(), slot.spec.connections()), offer),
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

    boolean hasFlows() {
        return !flows.isEmpty();
    }

    /** Whether it is watching memory for a mark, which no event announces. */
    boolean mustStayAwake() {
        return pingPongs && (hasFlows() || !echoes.isEmpty());
    }

    /** Checks the data that arrived here, and ends the step. Returns what is wrong, by flow. */
    Map<Long, String> finish(Map<Long, Credit> delivered) {
        if (delivered.keySet().containsAll(slots.keySet())) {
            echoes.forEach(Echo::release);
        } else {
            connections.replace();
        }
        echoes.clear();
        flows.clear();
        Map<Long, String> corruptions = new HashMap<>();
        slots.forEach((flow, slot) -> {
            Credit credit = delivered.get(flow);
            if (credit != null && slot.target != null) {
                long dataBytes = slot.spec.messageBytes() - (slot.isPingPong() ? 1 : 0);
                new Payload(flow)
                        .check(slot.target, Math.min(credit.timedBytes(), dataBytes))
                        .ifPresent(wrong -> corruptions.put(flow, wrong));
            }
        });
        clearSlots();
        return corruptions;
    }

    private void clearSlots() {
        slots.clear();
        hostBuffers.takeBackAll();
        gpuBuffers.takeBackAll();
    }

    private Slot slot(FlowSpec spec, FlowEnd end) {
        long size = spec.messageBytes();
        BufferPool buffers = spec.isOnGpu(end.source()) ? gpuBuffers : hostBuffers;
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
        return new Slot(spec, source, target);
    }
}

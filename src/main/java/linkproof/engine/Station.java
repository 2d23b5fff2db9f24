package linkproof.engine;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import linkproof.fabric.Port;
import linkproof.glue.Context;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.Worker;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Offer;

/**
 * One NIC's share of UCX: its context, worker, connections and buffers. Only the NIC's thread uses it, apart from
 * {@link #wake}. It lasts as long as the process.
 *
 * <p>Connections and registered buffers are kept from step to step. A connection is never closed by itself, because
 * over TCP that can hang a later one in the reverse direction. The whole worker is replaced instead: after a failure,
 * which also keeps late data out of the next step's buffer, and when its connections have become many.
 */
final class Station {
    private static final int MOST_CONNECTIONS = 128;

    private record Slot(FlowEnd end, FlowSpec spec, Region buffer) {}

    private final Pinning pinning;
    private final Context context;
    private final Deque<Region> spareBuffers = new ArrayDeque<>();
    private final Map<Long, Slot> slots = new HashMap<>();
    private final Map<String, List<Endpoint>> endpointsByWorker = new HashMap<>();
    private final Set<Port> callers = new HashSet<>();
    private volatile Worker worker;

    Station(Pinning pinning) {
        this.pinning = pinning;
        context = new Context(pinning.contextSettings());
        worker = context.newWorker();
    }

    Worker worker() {
        return worker;
    }

    void wake() {
        worker.wake();
    }

    /** Gives each end a buffer, fills the sources, and offers the buffers that a peer will reach. */
    List<Offer> prepare(FlowSpec spec, List<FlowEnd> ends) {
        if (worker.endpointCount() + callers.size() > MOST_CONNECTIONS) {
            replaceWorker();
        }
        List<Offer> offers = new ArrayList<>();
        Base64.Encoder base64 = Base64.getEncoder();
        for (FlowEnd end : ends) {
            Region buffer = buffer(spec.messageBytes() + Payload.WARMUP_OFFSET);
            slots.put(end.flow(), new Slot(end, spec, buffer));
            if (end.source()) {
                new Payload(end.flow()).fill(buffer, spec.messageBytes());
            }
            if (!end.initiator()) {
                callers.add(end.peer());
                offers.add(new Offer(
                        end.flow(),
                        base64.encodeToString(worker.address()),
                        buffer.address(),
                        base64.encodeToString(buffer.key())));
            }
        }
        return offers;
    }

    Flow start(Offer offer) {
        long began = System.nanoTime();
        Slot slot = Objects.requireNonNull(slots.get(offer.flow()));
        List<Endpoint> paths = connect(offer.worker());
        return new Flow(
                offer.flow(),
                slot.spec,
                new Pipeline(slot.spec, slot.buffer, paths, offer),
                () -> paths.stream()
                        .flatMap(path -> pinning.fault(offer.flow(), slot.spec.op(), path).stream())
                        .findFirst(),
                began);
    }

    /** Checks the data that arrived here, and ends the step. Returns what is wrong, by flow. */
    Map<Long, String> finish(Map<Long, Credit> delivered) {
        if (!delivered.keySet().containsAll(slots.keySet())) {
            replaceWorker();
        }
        Map<Long, String> corruptions = new HashMap<>();
        slots.forEach((flow, slot) -> {
            Credit credit = delivered.get(flow);
            if (credit != null && !slot.end.source()) {
                new Payload(flow)
                        .check(slot.buffer, Math.min(credit.timedBytes(), slot.spec.messageBytes()))
                        .ifPresent(wrong -> corruptions.put(flow, wrong));
            }
            spareBuffers.push(slot.buffer);
        });
        slots.clear();
        return corruptions;
    }

    private List<Endpoint> connect(String peerWorker) {
        List<Endpoint> known = endpointsByWorker.get(peerWorker);
        if (known == null || known.stream().anyMatch(endpoint -> endpoint.failure() != null)) {
            byte[] address = Base64.getDecoder().decode(peerWorker);
            known = Stream.generate(() -> worker.connect(address))
                    .limit(pinning.endpointsPerPeer())
                    .toList();
            endpointsByWorker.put(peerWorker, known);
        }
        return known;
    }

    private Region buffer(long bytes) {
        for (Region spare = spareBuffers.poll(); spare != null; spare = spareBuffers.poll()) {
            if (spare.size() >= bytes) {
                return spare;
            }
            spare.close();
        }
        Region fresh = context.allocate(bytes);
        // Touching each page here keeps page faults out of the timed part, and the pages on this thread's NUMA node.
        fresh.clear();
        return fresh;
    }

    private void replaceWorker() {
        worker.close();
        endpointsByWorker.clear();
        callers.clear();
        worker = context.newWorker();
    }
}

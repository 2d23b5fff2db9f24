package linkproof.engine;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkproof.fabric.Port;
import linkproof.glue.Context;
import linkproof.glue.Endpoint;
import linkproof.glue.Worker;

/**
 * A NIC's worker and its connections, which are kept from step to step.
 *
 * <p>A connection is never closed by itself, because over TCP that can hang a later one in the reverse direction. The
 * whole worker is replaced instead: after a failure, which also keeps late data out of the next step's buffer, and
 * when its connections have become many.
 */
final class Connections {
    private static final int MOST = 256;

    private final Context context;

    private final Map<String, List<Endpoint>> endpointsByWorker = new HashMap<>();
    private final Map<Port, Integer> endpointsByCaller = new HashMap<>();
    private volatile Worker worker;

    Connections(Context context) {
        this.context = context;
        worker = context.newWorker();
    }

    Worker worker() {
        return worker;
    }

    /** The address that this peer is to call. */
    String addressFor(Port caller, int endpoints) {
        endpointsByCaller.merge(caller, endpoints, Math::max);
        return Base64.getEncoder().encodeToString(worker.address());
    }

    List<Endpoint> to(String peerWorker, int count) {
        List<Endpoint> known = endpointsByWorker.computeIfAbsent(peerWorker, _ -> new ArrayList<>());
        if (known.stream().anyMatch(endpoint -> endpoint.failure() != null)) {
            known.clear();
        }
        while (known.size() < count) {
            known.add(worker.connect(Base64.getDecoder().decode(peerWorker)));
        }
        return List.copyOf(known.subList(0, count));
    }

    void replaceIfCrowded() {
        int incoming =
                endpointsByCaller.values().stream().mapToInt(Integer::intValue).sum();
        if (worker.endpointCount() + incoming > MOST) {
            replace();
        }
    }

    void replace() {
        worker.close();
        endpointsByWorker.clear();
        endpointsByCaller.clear();
        worker = context.newWorker();
    }
}

package linkproof.engine;

import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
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
    private final int endpointsPerPeer;
    private final Map<String, List<Endpoint>> endpointsByWorker = new HashMap<>();
    private final Set<Port> callers = new HashSet<>();
    private volatile Worker worker;

    Connections(Context context, int endpointsPerPeer) {
        this.context = context;
        this.endpointsPerPeer = endpointsPerPeer;
        worker = context.newWorker();
    }

    Worker worker() {
        return worker;
    }

    /** The address that this peer is to call. */
    String addressFor(Port caller) {
        callers.add(caller);
        return Base64.getEncoder().encodeToString(worker.address());
    }

    List<Endpoint> to(String peerWorker) {
        List<Endpoint> known = endpointsByWorker.get(peerWorker);
        if (known == null || known.stream().anyMatch(endpoint -> endpoint.failure() != null)) {
            byte[] address = Base64.getDecoder().decode(peerWorker);
            known = Stream.generate(() -> worker.connect(address))
                    .limit(endpointsPerPeer)
                    .toList();
            endpointsByWorker.put(peerWorker, known);
        }
        return known;
    }

    void replaceIfCrowded() {
        if (worker.endpointCount() + callers.size() * endpointsPerPeer > MOST) {
            replace();
        }
    }

    void replace() {
        worker.close();
        endpointsByWorker.clear();
        callers.clear();
        worker = context.newWorker();
    }
}

package linkproof.engine;

import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import linkproof.glue.Endpoint;
import linkproof.glue.Region;
import linkproof.glue.RemoteRegion;
import linkproof.glue.Requests;
import linkproof.protocol.Offer;
import org.jspecify.annotations.Nullable;

/** One flow's ways to the buffer at its other end: a remote key on each of its endpoints. */
final class Paths {
    private final Endpoint[] endpoints;
    private final RemoteRegion[] remotes;
    private final List<Requests> requests = new ArrayList<>();
    private int next;

    Paths(List<Endpoint> endpoints, Offer offer) {
        this.endpoints = endpoints.toArray(Endpoint[]::new);
        byte[] key = Base64.getDecoder().decode(offer.key());
        remotes = endpoints.stream()
                .map(endpoint -> endpoint.reach(offer.address(), key))
                .toArray(RemoteRegion[]::new);
    }

    /** Room for this many operations and a flush. */
    Requests newRequests(int operations) {
        requests.add(new Requests(operations + endpoints.length));
        return requests.getLast();
    }

    /** The remote buffer, by each path in turn. */
    RemoteRegion next() {
        RemoteRegion remote = remotes[next];
        next = next + 1 == remotes.length ? 0 : next + 1;
        return remote;
    }

    /**
     * Posts what completes once the connection is made: a flush, behind a get of one byte if there is memory for it.
     */
    Requests greet(@Nullable Region answer) {
        Requests greeting = newRequests(remotes.length);
        for (int path = 0; answer != null && path < remotes.length; path++) {
            remotes[path].get(0, answer, 0, 1, greeting);
        }
        flush(greeting);
        return greeting;
    }

    void flush(Requests into) {
        for (Endpoint endpoint : endpoints) {
            into.flush(endpoint);
        }
    }

    @Nullable
    String failure() {
        for (Endpoint endpoint : endpoints) {
            if (endpoint.failure() != null) {
                return endpoint.failure();
            }
        }
        return null;
    }

    /** Frees the remote keys, after a flow whose operations have all been delivered. */
    void release() {
        abandon();
        for (RemoteRegion remote : remotes) {
            remote.close();
        }
    }

    /** Lets go of a failed flow. Its operations and keys last until the worker is closed. */
    void abandon() {
        requests.forEach(Requests::abandon);
    }
}

package linkproof.glue;

import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openucx.jucx.ucp.UcpEndpoint;
import org.openucx.jucx.ucp.UcpEndpointParams;
import org.openucx.jucx.ucp.UcpRequest;
import org.openucx.jucx.ucp.UcpWorker;

/** A connection to a peer's worker. Its own worker closes it. Nothing may be posted on it once it has failed. */
public final class Endpoint {
    /** A transport that the endpoint uses, and the local device that it uses it on. */
    public record Lane(String transport, String device) {
        @Override
        public String toString() {
            return transport + " on " + device;
        }
    }

    private final UcpEndpoint endpoint;
    private final long handle;
    private final boolean peerMayFail;
    private final List<RemoteRegion> reached = new ArrayList<>();
    private @Nullable String failure;

    Endpoint(UcpWorker worker, byte[] peerAddress, boolean peerMayFail) {
        this.peerMayFail = peerMayFail;
        UcpEndpointParams parameters = new UcpEndpointParams().setUcpAddress(Buffers.direct(peerAddress));
        if (peerMayFail) {
            parameters.setPeerErrorHandlingMode().setErrorHandler((_, _, message) -> failure = message);
        }
        try {
            endpoint = worker.newEndpoint(parameters);
        } catch (org.openucx.jucx.UcxException e) {
            throw new UcxException("ucp_ep_create", e);
        }
        handle = endpoint.getNativeId();
    }

    /** Why the connection broke, as UCX tells it during progress; null while it holds. */
    public @Nullable String failure() {
        return failure;
    }

    /** Makes the peer's memory reachable until the result, or else the worker, is closed. */
    public RemoteRegion reach(long address, byte[] key) {
        ByteBuffer packed = Buffers.direct(key);
        try {
            RemoteRegion region = new RemoteRegion(this, address, endpoint.unpackRemoteKey(packed));
            reached.add(region);
            return region;
        } catch (org.openucx.jucx.UcxException e) {
            throw new UcxException("ucp_ep_rkey_unpack", e);
        } finally {
            // JUCX passes only the buffer's address on.
            Reference.reachabilityFence(packed);
        }
    }

    public List<Lane> lanes() {
        return EndpointQuery.lanes(handle);
    }

    /** Whether the device itself does puts and gets. Only UCX's older protocol selection can tell. */
    public boolean hasRmaLane() {
        return EndpointQuery.hasRmaLane(handle);
    }

    long handle() {
        return handle;
    }

    void forget(RemoteRegion region) {
        reached.remove(region);
    }

    /** {@code UcpEndpoint.close} waits with no deadline, and after this call would free twice. */
    UcpRequest beginClosing() {
        return peerMayFail ? endpoint.closeNonBlockingForce() : endpoint.closeNonBlockingFlush();
    }

    void releaseKeys() {
        List.copyOf(reached).forEach(RemoteRegion::close);
    }
}

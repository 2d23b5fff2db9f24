package linkproof.glue;

import org.openucx.jucx.ucp.UcpRemoteKey;

/** A peer's memory as one endpoint reaches it. Close it only when no operation on it is in flight. */
public final class RemoteRegion implements AutoCloseable {
    private final Endpoint endpoint;
    private final long address;
    private final UcpRemoteKey key;
    private final long keyHandle;

    RemoteRegion(Endpoint endpoint, long address, UcpRemoteKey key) {
        this.endpoint = endpoint;
        this.address = address;
        this.key = key;
        keyHandle = key.getNativeId();
    }

    public void put(Region from, long fromOffset, long toOffset, long bytes, Requests requests) {
        requests.add(Ucp.put(
                endpoint.handle(),
                from.address() + fromOffset,
                bytes,
                address + toOffset,
                keyHandle,
                from.parameters()));
    }

    public void get(long fromOffset, Region to, long toOffset, long bytes, Requests requests) {
        requests.add(Ucp.get(
                endpoint.handle(), to.address() + toOffset, bytes, address + fromOffset, keyHandle, to.parameters()));
    }

    @Override
    public void close() {
        endpoint.forget(this);
        key.close();
    }
}

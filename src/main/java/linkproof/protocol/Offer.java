package linkproof.protocol;

/**
 * What one end of a flow needs to reach the buffer at the other.
 *
 * @param worker UCX's address of the worker, in Base64
 * @param key UCX's packed remote key, in Base64
 */
public record Offer(long flow, boolean fromSource, String worker, long address, String key) {}

package linkproof.protocol;

/**
 * What a flow's initiator needs to reach the buffer at the other end.
 *
 * @param worker UCX's address of the worker, in Base64
 * @param key UCX's packed remote key, in Base64
 */
public record Offer(long flow, String worker, long address, String key) {}

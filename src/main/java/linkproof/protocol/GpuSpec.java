package linkproof.protocol;

import java.util.List;
import linkproof.fabric.Memory;

/**
 * The GPU memory that some stage of a run will use.
 *
 * @param chosen the user's GPUs in rail order; empty for each NIC's nearest
 * @param bytesPerNic the largest buffer, which is tried before any traffic
 */
public record GpuSpec(Memory kind, List<String> chosen, long bytesPerNic) {}

package linkproof.fabric;

import linkproof.Spelling;
import org.jspecify.annotations.Nullable;

/**
 * The GPU that a NIC works with.
 *
 * @param address its PCI address
 * @param acsBridge a bridge between the two whose Access Control Services send their traffic up through the CPU
 */
public record Gpu(
        String address, Distance distance, @Nullable String acsBridge) {
    /** What the traffic between a NIC and its GPU has to cross, nearest first. */
    public enum Distance {
        PCIE_SWITCH,
        HOST_BRIDGE,
        NUMA_NODE,
        SOCKETS,
        /** The NIC or the GPU has no place in sysfs. */
        UNKNOWN;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }

    @Override
    public String toString() {
        return address + " (" + distance + ")";
    }
}

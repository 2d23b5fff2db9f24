package linkproof.fabric;

import org.jspecify.annotations.Nullable;

/**
 * A port that a survey found, with what tells the compute fabric from the rest.
 *
 * @param bitsPerSecond the rate of the cabled hardware behind it, a bond's dead members included
 * @param card null where there is no hardware behind it
 * @param barred why this process could not open it
 */
public record Candidate(
        Nic nic, @Nullable Long bitsPerSecond, @Nullable Card card, LeftOut.@Nullable Reason barred) {
    /**
     * The hardware behind a port.
     *
     * @param slot its PCI address without the function
     * @param model its PCI vendor and device ids
     * @param bitsPerSecond the most that its PCIe link could carry, or 0 if it does not say
     * @param gpuSwitch the lowest PCIe switch that it shares with a GPU
     */
    public record Card(
            String slot,
            @Nullable String model,
            double bitsPerSecond,
            @Nullable String gpuSwitch) {}

    /** One of which no more is known than the NIC itself says. */
    public static Candidate of(Nic nic) {
        return new Candidate(nic, nic.trueRate(), null, null);
    }
}

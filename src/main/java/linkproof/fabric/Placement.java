package linkproof.fabric;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.regex.Pattern;
import linkproof.glue.Affinity;

/** Puts a NIC's thread and buffers on that NIC's NUMA node. */
public final class Placement {
    /** The largest NR_CPUS of any kernel. */
    private static final int MOST_CPUS = 8192;

    private static final Pattern RANGE = Pattern.compile("(\\d{1,4})(?:-(\\d{1,4}))?");

    private Placement() {}

    /**
     * Binds the calling platform thread, which must not have touched its buffers yet. This undoes a launcher's binding
     * to one core, which all NICs of the rank would share, but it cannot leave the cpuset.
     *
     * @return a note for the user where the cpuset forbids the NIC's node
     */
    public static Optional<String> bindThisThread(Nic nic) {
        return bindThisThread(nic, new SysfsFolder(Path.of("/sys/devices/system/node")));
    }

    static Optional<String> bindThisThread(Nic nic, SysfsFolder numaNodes) {
        runAnywhere();
        Integer node = nic.numaNode();
        BitSet near = cpus(numaNodes.text("node" + node + "/cpulist").orElse(""));
        if (node == null || near.isEmpty()) {
            return Optional.empty();
        }
        boolean cpus = Affinity.runOn(near);
        boolean memory = Affinity.preferMemoryOf(node);
        if (cpus && memory) {
            return Optional.empty();
        }
        String lacking = cpus ? "memory" : memory ? "CPU" : "CPU or memory";
        return Optional.of(
                nic.name() + " is on NUMA node " + node + ", where this rank's cpuset has no " + lacking
                        + ", so it may read slow. Give the rank the whole node, in Slurm with --exclusive on sbatch or salloc (not on srun), and --cpu-bind=none on srun.");
    }

    /** How many CPUs the NICs' threads can have, within the cpuset and any quota. It unbinds the calling thread. */
    public static int usableCpus() {
        runAnywhere();
        return Runtime.getRuntime().availableProcessors();
    }

    private static void runAnywhere() {
        BitSet everyCpu = new BitSet();
        everyCpu.set(0, MOST_CPUS);
        Affinity.runOn(everyCpu);
    }

    /** Reads a list such as {@code 0-63,128-191}. */
    static BitSet cpus(String list) {
        BitSet cpus = new BitSet();
        RANGE.matcher(list).results().forEach(range -> {
            String last = range.group(2) == null ? range.group(1) : range.group(2);
            cpus.set(Integer.parseInt(range.group(1)), Integer.parseInt(last) + 1);
        });
        return cpus;
    }
}

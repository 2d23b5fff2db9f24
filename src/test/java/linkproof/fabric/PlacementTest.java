package linkproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import linkproof.glue.Affinity;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the real scheduler, with a made-up map of which CPUs each NUMA node has. */
class PlacementTest {
    private static final SysfsFolder THIS_THREAD = new SysfsFolder(Path.of("/proc/thread-self"));

    private final SysfsTree tree;
    private final SysfsFolder numaNodes;
    private final BitSet allowed = ownCpus();

    PlacementTest(@TempDir Path root) {
        tree = new SysfsTree(root).card("mlx5_0", "0000:4b:00.0", 1);
        numaNodes = new SysfsFolder(root.resolve("node"));
    }

    @Test
    void aThreadThatTheLauncherBoundToOneCoreMovesToItsNicsNode() throws Exception {
        int last = allowed.length() - 1;
        tree.write("node/node0/cpulist", last + ",8000-8003");

        Bound bound = bindFromOneCore(0);

        assertThat(bound.cpus().stream()).containsExactly(last);
        assertThat(bound.note()).isEmpty();
    }

    @Test
    void itsMemoryComesFromThatNode() throws Exception {
        assumeTrue(THIS_THREAD.has("numa_maps"), "The kernel has no NUMA support");
        tree.write("node/node0/cpulist", "0-8000");

        assertThat(bindFromOneCore(0).memoryPolicy()).isEqualTo("prefer:0");
    }

    @Test
    void whereTheNodeIsUnknownTheThreadMayRunAnywhere() throws Exception {
        Bound bound = bindFromOneCore(-1);

        assertThat(bound.cpus().stream().boxed())
                .containsAll(allowed.stream().boxed().toList());
        assertThat(bound.note()).isEmpty();
    }

    @Test
    void aNodeOutOfReachGivesANoteAndStillWidensTheBinding() throws Exception {
        tree.write("node/node63/cpulist", "8000-8003");

        Bound bound = bindFromOneCore(63);

        assertThat(bound.note().orElseThrow()).contains("mlx5_0 is on NUMA node 63", "cpuset has no CPU");
        assertThat(bound.cpus().stream().boxed())
                .containsAll(allowed.stream().boxed().toList());
    }

    @Test
    void cpuListsHoldRangesAndSingleCpus() {
        assertThat(Placement.cpus("0-2,64,127-128").stream()).containsExactly(0, 1, 2, 64, 127, 128);
    }

    private Bound bindFromOneCore(int numaNode) throws Exception {
        Nic nic = tree.pci("0000:4b:00.0", "numa_node", Integer.toString(numaNode))
                .survey(Transport.RDMA)
                .getFirst();
        return onNewThread(() -> {
            assertThat(Affinity.runOn(Placement.cpus(Integer.toString(allowed.nextSetBit(0)))))
                    .isTrue();
            Optional<String> note = Placement.bindThisThread(nic, numaNodes);
            return new Bound(
                    note,
                    ownCpus(),
                    THIS_THREAD.find("numa_maps", Pattern.compile(" (\\S+)")).orElse(""));
        });
    }

    private static <T> T onNewThread(Callable<T> work) throws Exception {
        FutureTask<T> task = new FutureTask<>(work);
        Thread.ofPlatform().start(task);
        return task.get();
    }

    private static BitSet ownCpus() {
        return Placement.cpus(THIS_THREAD
                .find("status", Pattern.compile("Cpus_allowed_list:\\s+(\\S+)"))
                .orElseThrow());
    }

    private record Bound(Optional<String> note, BitSet cpus, String memoryPolicy) {}
}

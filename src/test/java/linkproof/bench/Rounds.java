package linkproof.bench;

import java.nio.file.Path;
import java.util.function.Supplier;
import linkproof.fabric.CpuTimes;

/** Repeats a round that the host of a virtual machine has spoiled by taking its CPUs away. */
final class Rounds {
    private static final double MOST_STOLEN = 0.02;
    private static final int MOST_TRIES = 3;
    private static final CpuTimes CPU = new CpuTimes(Path.of("/"));

    private Rounds() {}

    static <T> T unspoiled(Supplier<T> round) {
        for (int tries = 1; ; tries++) {
            CpuTimes.CpuSample before = CPU.now();
            T result = round.get();
            CpuTimes.CpuSample after = CPU.now();
            double stolen = (double) after.stolenSince(before) / (after.at() - before.at());
            if (stolen <= MOST_STOLEN) {
                return result;
            }
            System.out.printf(
                    "The host took %.0f%% of a CPU during a round, which %s.%n",
                    100 * stolen, tries < MOST_TRIES ? "is repeated" : "stands after " + MOST_TRIES + " tries");
            if (tries == MOST_TRIES) {
                return result;
            }
        }
    }
}

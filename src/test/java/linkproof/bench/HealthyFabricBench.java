package linkproof.bench;

import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;

/** Whether {@code bringup} ever accuses a healthy fabric, with real processes on a busy machine. */
public final class HealthyFabricBench {
    private static final int RUNS = 20;

    private HealthyFabricBench() {}

    public static void main(String[] args) {
        var card = new Scorecard("bringup on a healthy fabric of 6 nodes x 2 NICs at 200 Mb/s");
        var seconds = new Sample();
        int passed = 0;
        try (var fabric = TestFabric.emulated(6, 2)) {
            fabric.shape(200);
            for (int run = 0; run < RUNS; run++) {
                long began = System.nanoTime();
                Outcome outcome = fabric.launch("bringup", "--quiet").awaitAll().getFirst();
                seconds.add((System.nanoTime() - began) / 1e9);
                if (outcome.status() == 0) {
                    passed++;
                } else {
                    System.err.println(outcome);
                }
            }
        }
        card.atLeast("Runs that pass", passed, RUNS, "", seconds.describe(1) + " s each");
        card.conclude();
    }
}

package linkproof.bench;

import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;

/** Whether a healthy fabric is ever accused, with real processes and a busy loop on each core. */
public final class HealthyFabricBench {
    private static final int RUNS = 20;
    private static final int UNSHAPED = 0;

    private HealthyFabricBench() {}

    public static void main(String[] args) {
        for (int core = 0; core < Runtime.getRuntime().availableProcessors(); core++) {
            Thread.ofPlatform().daemon().start(() -> {
                while (true) {
                    Thread.onSpinWait();
                }
            });
        }
        var card = new Scorecard("Runs that pass on a healthy fabric, with every core busy");
        score(card, "nicp2p", 3, 2, 400);
        score(card, "nicp2p", 3, 2, UNSHAPED);
        score(card, "bringup", 6, 2, 200);
        card.conclude();
    }

    private static void score(Scorecard card, String preset, int nodes, int nics, int megabits) {
        var seconds = new Sample();
        int passed = 0;
        try (var fabric = TestFabric.emulated(nodes, nics)) {
            if (megabits != UNSHAPED) {
                fabric.shape(megabits);
            }
            for (int run = 0; run < RUNS; run++) {
                long began = System.nanoTime();
                Outcome outcome = fabric.launch(preset, "--quiet").awaitAll().getFirst();
                seconds.add((System.nanoTime() - began) / 1e9);
                if (outcome.status() == 0) {
                    passed++;
                } else {
                    System.err.println(outcome);
                }
            }
        }
        String links = megabits == UNSHAPED ? "unshaped" : "at " + megabits + " Mb/s";
        card.atLeast(
                "%s, %d x %d %s".formatted(preset, nodes, nics, links),
                passed,
                RUNS,
                "",
                seconds.describe(1) + " s each");
    }
}

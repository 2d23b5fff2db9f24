package linkproof.bench;

import java.util.Map;
import linkproof.testing.Perftest;
import linkproof.testing.TestFabric;
import linkproof.testing.Ucx;

/** The {@code latency} preset beside {@code ucx_perftest -t ucp_put_lat} on one unshaped link, in alternating runs. */
public final class LatencyBench {
    private static final int ROUNDS = Integer.getInteger("rounds", 15);

    private LatencyBench() {}

    public static void main(String[] args) {
        var ours = new Sample();
        var theirs = new Sample();
        try (var fabric = TestFabric.emulated(2, 1)) {
            var perftest = new Perftest(fabric, Ucx.V1_22_0, Map.of());
            for (int round = 0; round < ROUNDS; round++) {
                ours.add(Runs.firstRow(Runs.passing(fabric, "latency 8 --iterations 20000 --warmup 2000"))
                        .at("/latency_ns/p50")
                        .asDouble());
                theirs.add(perftest.medianNanos(
                        fabric.link(0, 0), fabric.link(1, 0), "-t ucp_put_lat -s 8 -n 20000 -w 2000".split(" ")));
            }
        }
        var card =
                new Scorecard("Latency beside ucx_perftest: ratio of the medians of " + ROUNDS + " runs [quartiles]");
        card.atMost(
                "8-byte p50",
                ours.median() / theirs.median(),
                1.15,
                "x",
                ours.describe(1e3) + " against " + theirs.describe(1e3) + " us");
        card.conclude();
    }
}

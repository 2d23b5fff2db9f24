package linkproof.bench;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import linkproof.testing.Link;
import linkproof.testing.TestFabric;

/** How closely the default settings read links of a known rate. */
public final class AccuracyBench {
    private AccuracyBench() {}

    public static void main(String[] args) throws IOException {
        var card = new Scorecard("Shaped links, 3 nodes x 2 NICs: the worst of 24 pairs against the payload ceiling");
        try (var fabric = TestFabric.emulated(3, 2);
                var _ = new WakefulCpus()) {
            for (int megabits : List.of(100, 400, 1600)) {
                fabric.shape(megabits);
                for (String op : List.of("write", "read")) {
                    score(
                            card,
                            op + "s at " + megabits + " Mb/s",
                            Runs.passing(fabric, "nicp2p --op " + op),
                            megabits,
                            3);
                }
            }
        }
        card.conclude();
    }

    static void score(Scorecard card, String what, JsonNode report, int megabits, double mostPercentOff) {
        var percent = new Sample();
        Runs.bandwidths(report).forEach(bandwidth -> percent.add(100 * bandwidth / Link.payloadCeiling(megabits)));
        double lowest = percent.quantile(0);
        double highest = percent.quantile(1);
        card.atMost(
                what,
                Math.max(100 - lowest, highest - 100),
                mostPercentOff,
                "% off",
                "%.1f%% to %.1f%%, median %.1f%%".formatted(lowest, highest, percent.median()));
    }
}

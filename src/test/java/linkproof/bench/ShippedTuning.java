package linkproof.bench;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import linkproof.Installation;
import linkproof.fabric.Transport;
import linkproof.testing.TestFabric;
import linkproof.tuning.Merge;
import linkproof.tuning.TableReader;
import linkproof.tuning.TableWriter;
import linkproof.tuning.TuningTable;

/** Prints {@code tuning/default.toml} with its TCP rules measured afresh. */
public final class ShippedTuning {
    private static final String OPTIONS = "--paths 1 --repeats 32";

    private ShippedTuning() {}

    public static void main(String[] args) throws IOException {
        TuningTable shipped = TableReader.read(Installation.home().resolve("tuning/default.toml"));
        var tables = new ArrayList<TuningTable>();
        tables.add(new TuningTable(
                List.of(
                        "The RDMA rules are not measured on hardware. They keep 32M in flight, in 2 to 2,048 messages."),
                shipped.rules().stream()
                        .filter(rule -> rule.workload().transport() == Transport.RDMA)
                        .toList()));
        try (var fabric = TestFabric.emulated(2, 1)) {
            tables.add(described(TuningBench.tune(fabric, OPTIONS), "an unshaped link"));
            fabric.shape(1600);
            try (var _ = WakefulCpus.busy()) {
                tables.add(described(
                        TuningBench.tune(fabric, OPTIONS), "a link of 1,600 Mb/s, with other work on every CPU"));
            }
        }
        var out = new PrintWriter(System.out);
        TableWriter.write(Merge.of(tables, System.err::println), out);
        out.flush();
        System.exit(0);
    }

    private static TuningTable described(TuningTable table, String link) {
        return new TuningTable(
                List.of(table.sources().getFirst() + "; on the emulated fabric, " + link), table.rules());
    }
}

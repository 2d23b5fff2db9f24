package linkproof.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkproof.finding.Finding;
import linkproof.record.RunRecord;
import linkproof.simulation.LargeCluster;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;

/** A million results and ten million, from a simulated run with two faults to every report, in a heap of 1 GB. */
public final class ManyResultsBench {
    private static final int NICS = 8;
    private static final int NODES_FOR_A_MILLION = 355;
    private static final int NODES_FOR_TEN_MILLION = 1119;
    private static final String HEAP = "-Xmx1000000000";

    private record Cost(long results, double running, double reporting) {
        double microsEach() {
            return (running + reporting) * 1e6 / results;
        }

        @Override
        public String toString() {
            return "%,d in %.0f + %.0f s".formatted(results, running, reporting);
        }
    }

    private ManyResultsBench() {}

    public static void main(String[] args) throws IOException {
        var card = new Scorecard(
                "Many results in a 1 GB heap: recording and judging + reading the record and writing 6 reports");
        Cost fewer = cost(NODES_FOR_A_MILLION);
        Cost more = cost(NODES_FOR_TEN_MILLION);
        card.atMost(
                "Time for each result, 10 million against 1",
                more.microsEach() / fewer.microsEach(),
                1.2,
                "x",
                more + " against " + fewer);
        card.conclude();
    }

    private static Cost cost(int nodes) throws IOException {
        try (var scratch = new Scratch()) {
            Path record = scratch.file("run.jsonl");
            long began = System.nanoTime();
            long results = (long) Jvm.figures(Simulated.class, List.of(HEAP), nodes, record)[0];
            long judged = System.nanoTime();
            var arguments = new ArrayList<>(List.of("report", record.toString()));
            for (String format : List.of("json", "csv", "html", "xml", "prom")) {
                arguments.addAll(
                        List.of("--report", scratch.file("report." + format).toString()));
            }
            Outcome outcome = Linkproof.run(Map.of("LINKPROOF_JAVA_OPTIONS", HEAP), arguments.toArray(String[]::new));
            if (outcome.status() != 1 || !outcome.out().endsWith("Verdict: FAIL\n")) {
                throw new AssertionError("Status " + outcome.status() + ": " + outcome.err());
            }
            return new Cost(results, (judged - began) / 1e9, (System.nanoTime() - judged) / 1e9);
        }
    }

    /** Prints the number of results. */
    static final class Simulated {
        private Simulated() {}

        public static void main(String[] args) {
            var recording = new Recording(Path.of(args[1]));
            RunRecord run = new LargeCluster(Integer.parseInt(args[0]), NICS).runWithFaults(recording);
            recording.writer.write(run.conclusion());
            List<String> found =
                    run.conclusion().findings().stream().map(Finding::id).toList();
            if (!found.equals(LargeCluster.FAULTS) || recording.writer.failure().isPresent()) {
                throw new AssertionError(found + ", " + recording.writer.failure());
            }
            System.out.println(run.results().size());
        }
    }
}

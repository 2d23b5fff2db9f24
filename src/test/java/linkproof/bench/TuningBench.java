package linkproof.bench;

import java.io.IOException;
import java.nio.file.Files;
import linkproof.Installation;
import linkproof.testing.Link;
import linkproof.testing.Ranks;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import linkproof.tuning.Choice;
import linkproof.tuning.Rule;
import linkproof.tuning.Score;
import linkproof.tuning.TableReader;
import linkproof.tuning.TuningTable;

/** Whether what {@code tune} chooses, and what is shipped, holds up when the candidates are measured again. */
public final class TuningBench {
    private TuningBench() {}

    public static void main(String[] args) throws IOException {
        var card = new Scorecard(
                "tune on one unshaped link, twice: the first table's choice as a share of the best in the second");
        TuningTable shipped = TableReader.read(Installation.home().resolve("tuning/default.toml"));
        try (var fabric = TestFabric.emulated(2, 1)) {
            TuningTable first = tune(fabric, "--repeats 24");
            for (Rule fresh : tune(fabric, "--repeats 24").rules()) {
                Choice choice = choice(first, fresh);
                card.atLeast(
                        fresh.workload().toString(),
                        percent(choice, fresh),
                        90,
                        "%",
                        "window %d, flush every %d, paths %d; the shipped choice %.1f%%, the worst candidate %.1f%%"
                                .formatted(
                                        choice.window(),
                                        choice.flushEvery(),
                                        choice.paths(),
                                        percent(choice(shipped, fresh), fresh),
                                        100
                                                * fresh.scores().stream()
                                                        .mapToDouble(Score::share)
                                                        .min()
                                                        .orElseThrow()));
            }
        }
        card.conclude();
    }

    /**
     * Each engine gets a CPU of its own, as on two nodes. Left to the scheduler, they share one for seconds at a time,
     * which changes a reading more than any setting does.
     */
    static TuningTable tune(TestFabric fabric, String options) throws IOException {
        Ranks ranks = fabric.launch(("tune --quiet " + options).split(" "));
        for (int rank = 0; rank < 2; rank++) {
            Running agent = ranks.rank(rank);
            Link link = fabric.link(rank, 0);
            long idle = link.receivedBytes();
            agent.awaitUntil("traffic", () -> link.receivedBytes() > idle);
            fabric.shell("taskset --all-tasks --pid --cpu-list " + rank + " "
                    + agent.children().getFirst());
        }
        String table = Runs.passed(ranks.awaitAll().getFirst()).out();
        return TableReader.read(Files.writeString(fabric.scratch().resolve("tuning.toml"), table));
    }

    private static Choice choice(TuningTable table, Rule like) {
        return table.rules().stream()
                .filter(rule -> rule.workload().equals(like.workload()))
                .findAny()
                .orElseThrow()
                .choice();
    }

    private static double percent(Choice choice, Rule fresh) {
        return 100 * fresh.score(choice).orElseThrow().share();
    }
}

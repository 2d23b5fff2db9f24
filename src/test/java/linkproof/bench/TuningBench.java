package linkproof.bench;

import java.io.IOException;
import java.nio.file.Files;
import linkproof.Installation;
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
            TuningTable first = tune(fabric);
            for (Rule fresh : tune(fabric).rules()) {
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

    private static TuningTable tune(TestFabric fabric) throws IOException {
        String table = Runs.passed(fabric.launch("tune", "--quiet").awaitAll().getFirst())
                .out();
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

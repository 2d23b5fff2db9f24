package linkproof.tuning;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.result.Tuned;

/** Finds the rule for a workload: in the user's table, if that has one near enough, and otherwise in the shipped one. */
public final class Tuning {
    /** The sizes that tune measures by default leave no size further than this from one of them. */
    private static final double REACH_OF_A_RULE = 16;

    private final TuningTable shipped = TableReader.read(Installation.home().resolve("tuning/default.toml"));
    private final Optional<String> ownName;
    private final Optional<TuningTable> own;

    /** Reads the table that a run's settings name, if any. */
    public Tuning(Settings run) {
        ownName = run.find(Keys.TUNING);
        own = ownName.map(Path::of).map(TableReader::read);
    }

    /** What is in force for a stage of one message size, where its own settings beat the rule. */
    public Tuned applyTo(Stage stage) {
        Workload workload = workload(stage);
        Optional<Rule> users = ownRule(workload);
        Workload alike = workload.transport() == Transport.SHM
                ? new Workload(Transport.TCP, workload.op(), workload.size())
                : workload;
        Rule rule = users.or(() -> shipped.nearest(alike, Double.MAX_VALUE))
                .orElseThrow(() -> new Refusal(
                        "The shipped tuning table has no rule for " + workload + ". Install linkproof again."));
        Choice choice = rule.choice().overriddenBy(stage.settings());
        return new Tuned(
                workload.size().bytes(),
                choice.window(),
                choice.flushEvery(),
                choice.paths(),
                rule.workload().toString(),
                users.isPresent() ? ownName.orElseThrow() : null,
                rule.isMeasured());
    }

    /** Says where the user's table, if there is one, has no say in these stages of one size each. */
    public Optional<String> gaps(List<Stage> stages) {
        List<String> missing = stages.stream()
                .map(Tuning::workload)
                .distinct()
                .filter(workload -> ownRule(workload).isEmpty())
                .map(Workload::toString)
                .toList();
        return ownName.filter(_ -> !missing.isEmpty())
                .map(name -> name + " has no rule near " + String.join(", ", missing)
                        + ", so the shipped table applies there.");
    }

    private Optional<Rule> ownRule(Workload workload) {
        return own.flatMap(table -> table.nearest(workload, REACH_OF_A_RULE));
    }

    private static Workload workload(Stage stage) {
        Settings settings = stage.settings();
        return new Workload(settings.get(Keys.TRANSPORT), settings.get(Keys.OP), settings.get(Keys.SIZE));
    }
}

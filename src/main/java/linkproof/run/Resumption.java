package linkproof.run;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.preset.Keys;
import linkproof.preset.Preset;
import linkproof.preset.Setting;
import linkproof.preset.Settings;
import linkproof.preset.Trait;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.Tuned;
import linkproof.verdict.Incident;

/** An earlier run that this one completes. Its rows count only if both measure the same thing in the same way. */
public record Resumption(RunRecord earlier) {
    private static final String REMEDY = ". Resume with the same ones, or leave out --resume to start afresh.";

    /** The preset with the earlier run's seed, unless it has its own. Refuses one that differs otherwise. */
    public Preset continued(Preset asked) {
        if (asked.stages().stream().anyMatch(stage -> stage.settings().isSet(Keys.RUN_FOR))) {
            throw new Refusal(
                    "A load with --run-for must last without a break, so it cannot be resumed. Leave out --resume.");
        }
        String seed = earlier.header().settings().get(Keys.SEED.key());
        Preset preset = seed == null || asked.settings().isSet(Keys.SEED)
                ? asked
                : asked.overriddenBy(Settings.NONE.with(Keys.SEED, seed));
        List<String> before = ownStages(earlier.header()).stream()
                .map(stage -> stage.name() + " (" + stage.pattern() + ")")
                .toList();
        List<String> now = preset.stages().stream()
                .map(stage -> stage.name() + " (" + stage.pattern() + ")")
                .toList();
        if (!before.equals(now)) {
            throw new Refusal("The record is of other settings: its stages are " + before + ", and this run's are "
                    + now + REMEDY);
        }
        requireSame(earlier.header().settings(), preset.settings(), Setting.Scope.RUN);
        for (int i = 0; i < now.size(); i++) {
            requireSame(
                    ownStages(earlier.header()).get(i).settings(),
                    Settings.of(preset.stages().get(i).inForce(), "--"),
                    Setting.Scope.STAGE);
        }
        return preset;
    }

    void requireSameNodes(List<Node> nodes) {
        List<Node> recorded = earlier.header().inventory();
        if (recorded.size() != nodes.size()) {
            throw new Refusal("The record is of other hosts: it has " + recorded.size() + " ranks, and this run has "
                    + nodes.size() + REMEDY);
        }
        for (Node now : nodes) {
            Node before = recorded.get(now.rank());
            boolean bothJoined = before.lost() == null && now.lost() == null;
            if (bothJoined && !describe(before).equals(describe(now))) {
                throw new Refusal("The record is of other hosts: its rank " + now.rank() + " is " + describe(before)
                        + ", and this run's is " + describe(now) + REMEDY);
            }
        }
    }

    /** The earlier run's, with the ranks that have only now joined. Refuses a table that now tunes a stage otherwise. */
    Header header(Header fresh) {
        for (int i = 0; i < ownStages(fresh).size(); i++) {
            String before = tuning(ownStages(earlier.header()).get(i));
            StagePlan now = ownStages(fresh).get(i);
            if (!before.equals(tuning(now))) {
                throw new Refusal("The record is of other tuning: stage " + now.name() + " had " + before
                        + ", and now has " + tuning(now)
                        + ". Give the --tuning that it had, or leave out --resume to start afresh.");
            }
        }
        Header old = earlier.header();
        List<Node> inventory = old.inventory().stream()
                .map(node -> node.lost() != null
                                && fresh.inventory().get(node.rank()).lost() == null
                        ? fresh.inventory().get(node.rank())
                        : node)
                .toList();
        return new Header(
                old.format(),
                old.version(),
                old.started(),
                old.preset(),
                old.settings(),
                lacksNothing() ? old.stages() : stages(old, fresh),
                inventory,
                lacksNothing() ? old.topology() : fresh.topology(),
                old.notes(),
                old.candidates());
    }

    /** Without those that a run adds to its preset. */
    private static List<StagePlan> ownStages(Header header) {
        return header.stages().stream()
                .filter(stage -> !stage.name().endsWith(StagePlan.LINKS))
                .toList();
    }

    /** A plan follows the routes, which may have changed. */
    private static List<StagePlan> stages(Header old, Header fresh) {
        Function<Header, List<Long>> sizes =
                header -> header.stages().stream().map(StagePlan::transfers).toList();
        return sizes.apply(old).equals(sizes.apply(fresh)) ? old.stages() : fresh.stages();
    }

    /** Whether the earlier run came to its end with all its ranks and tried every transfer, so that its conclusion stands. */
    boolean lacksNothing() {
        return earlier.conclusion().stopped() == null
                && lostRanks().isEmpty()
                && earlier.results().stream().allMatch(row -> row.probe() || wasTried(row));
    }

    /**
     * The failed rows that have had their retests, or their chance of one. Another try would be of another day, and could
     * turn the run's failure into a pass.
     */
    Set<Result.Key> settledFailures() {
        Set<Integer> lostRanks = lostRanks();
        return earlier.results().stream()
                .filter(row -> row.status() != Status.OK && wasTried(row))
                .filter(row -> !(row.outcome().mayShareLinks() && isOfTheStageCutShort(row)))
                .filter(row -> !row.attempts().isEmpty()
                        || (!isOfTheStageCutShort(row)
                                && !lostRanks.contains(row.src().rank())
                                && !lostRanks.contains(row.dst().rank())))
                .map(Result::key)
                .collect(Collectors.toSet());
    }

    private Set<Integer> lostRanks() {
        return Stream.concat(
                        earlier.conclusion().findings().stream()
                                .filter(finding -> finding.cause().equals("lost"))
                                .map(Finding::rank)
                                .filter(Objects::nonNull),
                        Incident.dropOuts(earlier.conclusion().incidents()).keySet().stream())
                .collect(Collectors.toSet());
    }

    private boolean isOfTheStageCutShort(Result row) {
        Result last = earlier.results().getLast();
        return earlier.conclusion().stopped() != null
                && plannedAs(last).equals(plannedAs(row))
                && last.messageBytes() == row.messageBytes();
    }

    private static String plannedAs(Result row) {
        return row.stage().replace(StagePlan.ALONE, "").replace(StagePlan.WATCH, "");
    }

    private static boolean wasTried(Result row) {
        return row.status() != Status.LOST && row.status() != Status.SKIPPED;
    }

    private static String tuning(StagePlan stage) {
        return stage.tuning().stream().map(Tuned::settings).toList().toString();
    }

    /** A flap and a regression leave no bad row behind, so this run might not find them again. */
    List<Finding> lastingFindings() {
        return earlier.conclusion().findings().stream()
                .filter(finding -> finding.cause().equals("flapped") || finding.kind() == Finding.Kind.REGRESSION)
                .toList();
    }

    private static void requireSame(Map<String, String> recorded, Settings now, Setting.Scope scope) {
        Settings before = Settings.of(recorded, "The record's setting ");
        for (Setting<?> setting : Keys.all()) {
            if (setting.scope() == scope
                    && !setting.is(Trait.Mark.FREE_ON_RESUME)
                    && !before.find(setting).equals(now.find(setting))) {
                throw new Refusal("The record is of other settings: %s was %s, and is now %s%s"
                        .formatted(
                                setting.flag(),
                                recorded.getOrDefault(setting.key(), "not set"),
                                now.inForce(scope).getOrDefault(setting.key(), "not set"),
                                REMEDY));
            }
        }
    }

    private static String describe(Node node) {
        return node.host() + " with " + node.nics().stream().map(Nic::name).toList();
    }
}

package linkproof.preset;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import linkproof.Refusal;
import linkproof.fabric.Transport;
import linkproof.schedule.Pattern;

/** Which settings a stage can use. */
final class Rules {
    /** A setting that some stages cannot use. The reason follows the flag in a refusal. */
    private record Rule(Setting<?> setting, Predicate<Stage> isBrokenBy, String reason) {}

    private static final List<Rule> RULES = List.of(
            new Rule(
                    Keys.SAME_NODE,
                    stage -> stage.settings().get(Keys.SAME_NODE) && stage.pattern() != Pattern.TOURNAMENT,
                    "needs the tournament pattern, as in `linkproof nicp2p --same-node`."),
            new Rule(
                    Keys.NICS_AT_ONCE,
                    stage -> stage.pattern() != Pattern.TOURNAMENT,
                    "needs the tournament pattern, as in `linkproof nicp2p`."),
            new Rule(
                    Keys.PAIR_LIST,
                    stage -> stage.pattern() != Pattern.PAIRS,
                    "needs the pairs pattern, as in `linkproof pairs --pair-list node1=node2`."));

    private Rules() {}

    /** Why a stage cannot use a setting that it has been given. */
    static Optional<String> objection(Stage stage, Setting<?> setting) {
        return RULES.stream()
                .filter(rule -> rule.setting().equals(setting)
                        && stage.settings().isSet(setting)
                        && rule.isBrokenBy().test(stage))
                .map(Rule::reason)
                .findFirst();
    }

    static void check(Stage stage, int ranks) {
        Settings settings = stage.settings();
        boolean sameNode = settings.get(Keys.SAME_NODE);
        if (sameNode && settings.get(Keys.TRANSPORT) == Transport.TCP) {
            throw new Refusal("--same-node needs --transport rdma. Over TCP the kernel short-cuts traffic "
                    + "between a node's own addresses, so it would cross no NIC.");
        }
        for (Setting<?> setting : Keys.all()) {
            objection(stage, setting).ifPresent(reason -> {
                throw new Refusal("Stage " + stage.name() + ": " + setting.flag() + " " + reason);
            });
        }
        boolean listed = stage.pattern() == Pattern.PAIRS;
        if (listed && !settings.isSet(Keys.PAIR_LIST)) {
            throw new Refusal("Stage " + stage.name() + " measures the pairs that you list, and there are none. "
                    + "Give them as in --pair-list node1/mlx5_0=node2/mlx5_0,node1=node3.");
        }
        if (settings.isSet(Keys.ONLY) && (listed || sameNode)) {
            throw new Refusal("--only and " + (listed ? "--pair-list" : "--same-node")
                    + " both say which pairs to measure. Give one of them.");
        }
        if (ranks < 2 && !sameNode && !listed) {
            throw new Refusal("One rank has no partner. Start a rank on each of two or more nodes, "
                    + "or add --same-node to pair the RDMA NICs of one.");
        }
    }
}

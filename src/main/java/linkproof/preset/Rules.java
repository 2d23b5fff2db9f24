package linkproof.preset;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import linkproof.Refusal;
import linkproof.fabric.Memory;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.schedule.Pattern;

/** Which settings a stage can use. */
final class Rules {
    /** A setting that some stages cannot use. The reason follows the flag in a refusal. */
    private record Rule(Setting<?> setting, Predicate<Stage> isBrokenBy, String reason) {}

    private static final String ONE_IN_FLIGHT = "has no use for latency, which has one message in flight.";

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
                    "needs the pairs pattern, as in `linkproof pairs --pair-list node1=node2`."),
            new Rule(
                    Keys.MEASURE,
                    stage -> stage.pattern().isCollective() && isLatency(stage),
                    "cannot be latency here, which needs the pattern tournament, partners or pairs."),
            new Rule(
                    Keys.BIDIRECTIONAL,
                    stage -> stage.settings().get(Keys.BIDIRECTIONAL)
                            && (stage.pattern().isCollective() || isLatency(stage)),
                    "needs the bandwidth of pairs, as in `linkproof nicp2p --bidirectional`."),
            new Rule(
                    Keys.OP,
                    stage -> isLatency(stage) && stage.settings().get(Keys.OP) == Operation.READ,
                    "cannot be read for latency, which is a ping-pong of writes."),
            new Rule(
                    Keys.ITERATIONS,
                    Rules::isLoad,
                    "cannot end a load, whose flows are all timed over one window. Give a duration."),
            new Rule(Keys.ALONE, stage -> !isLoad(stage), "needs a load, as in `linkproof ring`."),
            new Rule(
                    Keys.RUN_FOR,
                    stage -> !isLoad(stage) || stage.settings().isSet(Keys.SIZES),
                    "needs a load of one message size, as in `linkproof burnin`."),
            new Rule(Keys.WINDOW, Rules::isLatency, ONE_IN_FLIGHT),
            new Rule(Keys.FLUSH_EVERY, Rules::isLatency, ONE_IN_FLIGHT),
            hostOnlyForLatency(Keys.MEMORY),
            hostOnlyForLatency(Keys.SRC_MEMORY),
            hostOnlyForLatency(Keys.DST_MEMORY),
            new Rule(Keys.MIN_BANDWIDTH, Rules::isLatency, "cannot judge latency; --max-latency does."),
            new Rule(
                    Keys.MAX_LATENCY,
                    stage -> !isLatency(stage),
                    "needs a stage that measures latency, as `linkproof latency` and `linkproof bringup` have."));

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

    private static Rule hostOnlyForLatency(Setting<Memory> setting) {
        return new Rule(
                setting,
                stage -> isLatency(stage) && stage.settings().get(setting).isOnGpu(),
                "must be host for latency, since the CPU watches the buffer for each message.");
    }

    private static boolean isLatency(Stage stage) {
        return stage.measure() == Measure.LATENCY;
    }

    private static boolean isLoad(Stage stage) {
        return stage.measure() == Measure.LOAD;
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
        if (settings.find(Keys.FLUSH_EVERY).orElse(0)
                > settings.find(Keys.WINDOW).orElse(Integer.MAX_VALUE)) {
            throw new Refusal("Stage " + stage.name()
                    + ": --flush-every cannot be more than --window, which holds the messages that it awaits.");
        }
        if (stage.sizes().isEmpty()) {
            throw new Refusal(
                    stage.sizesLeftOut().orElseThrow() + " No size is left; give a larger one, or use --op write.");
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

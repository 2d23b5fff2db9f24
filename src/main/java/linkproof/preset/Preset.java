package linkproof.preset;

import java.util.List;
import linkproof.Refusal;
import linkproof.fabric.Transport;
import linkproof.schedule.Pattern;

/**
 * A plan of stages.
 *
 * @param settings those that hold for the whole run; each stage's settings include them
 */
public record Preset(String name, String description, Settings settings, List<Stage> stages) {
    private static final List<Setting<?>> RDMA_ONLY = List.of(Keys.GID_INDEX, Keys.TRAFFIC_CLASS, Keys.SERVICE_LEVEL);

    /** This preset with stronger settings in force in every stage. */
    public Preset overriddenBy(Settings stronger) {
        List<Stage> overridden = stages.stream()
                .map(stage -> new Stage(
                        stage.name(), stage.pattern(), stage.settings().overriddenBy(stronger)))
                .toList();
        return new Preset(name, description, settings.overriddenBy(stronger), overridden);
    }

    /** Refuses settings that contradict each other or the number of ranks. */
    public void check(int ranks) {
        boolean tcp = settings.get(Keys.TRANSPORT) == Transport.TCP;
        for (Setting<?> setting : RDMA_ONLY) {
            if (tcp && settings.isSet(setting)) {
                throw new Refusal(setting.flag() + " applies to RDMA, and this run is over TCP. Leave it out.");
            }
        }
        for (Stage stage : stages) {
            boolean sameNode = stage.settings().get(Keys.SAME_NODE);
            if (sameNode && tcp) {
                throw new Refusal("--same-node needs --transport rdma. Over TCP the kernel short-cuts traffic "
                        + "between a node's own addresses, so it would cross no NIC.");
            }
            if (sameNode && stage.pattern() != Pattern.TOURNAMENT) {
                throw new Refusal("--same-node needs the tournament pattern, as in `linkproof nicp2p --same-node`.");
            }
            if (ranks < 2 && !sameNode) {
                throw new Refusal("One rank has no partner. Start a rank on each of two or more nodes, "
                        + "or add --same-node to pair the RDMA NICs of one.");
            }
        }
    }
}

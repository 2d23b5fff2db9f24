package linkproof.run;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import linkproof.control.Coordinator;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.protocol.EngineSpec;

/** Notices links that fall during a long stage, and puts them back in service when they return. */
final class LinkWatch {
    private final Coordinator coordinator;
    private final Settings settings;
    private final EngineSpec engine;

    /** Each NIC that was up at the start, as it was last seen. */
    private final Map<End, Nic> lastSeen = new HashMap<>();

    private final Map<End, Nic> returned = new HashMap<>();

    LinkWatch(Coordinator coordinator, Settings settings, EngineSpec engine) {
        this.coordinator = coordinator;
        this.settings = settings;
        this.engine = engine;
        for (Node node : coordinator.nodes()) {
            for (int rail = 0; rail < node.nics().size(); rail++) {
                if (node.nics().get(rail).isUp()) {
                    lastSeen.put(End.of(node, rail), node.nics().get(rail));
                }
            }
        }
    }

    /** Surveys the ranks, and returns the NICs whose links have been down since the last look. */
    Set<End> look() {
        Map<Integer, NodeSurvey> fresh = new HashMap<>();
        coordinator
                .startup()
                .surveyAgain(Specs.nics(settings), settings.get(Keys.HEARTBEAT_TIMEOUT))
                .forEach(survey -> fresh.put(survey.node().rank(), survey));
        List<Node> enlisted = coordinator.nodes();
        Set<End> fell = new HashSet<>();
        lastSeen.replaceAll((end, before) -> {
            NodeSurvey survey = fresh.get(end.rank());
            if (survey == null) {
                return before;
            }
            Nic now = survey.latest(before);
            Nic known = enlisted.get(end.rank()).nics().get(end.rail());
            if (known.state() == Nic.State.DOWN
                    || !before.isUp()
                    || !now.isUp()
                    || !Objects.equals(now.linkDowns(), before.linkDowns())) {
                fell.add(end);
                if (now.isUp() && !known.isUp()) {
                    returned.put(end, now);
                }
            }
            return now;
        });
        return fell;
    }

    /** Restarts the engines of the ranks on which the last look found a NIC back. */
    void restore() {
        Set<Integer> ranks = new HashSet<>();
        returned.forEach((end, nic) -> {
            Node node = coordinator.nodes().get(end.rank());
            List<Nic> nics = new ArrayList<>(node.nics());
            nics.set(end.rail(), nic);
            coordinator.startup().enlist(List.of(node.withNics(nics)));
            ranks.add(end.rank());
        });
        returned.clear();
        if (!ranks.isEmpty()) {
            coordinator.startup().reopen(engine, ranks);
        }
    }
}

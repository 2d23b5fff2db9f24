package linkproof.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkproof.Words;
import linkproof.fabric.Node;
import linkproof.protocol.IncidentKind;
import linkproof.verdict.Incident;
import org.jspecify.annotations.Nullable;

/** The incidents of a run so far. The log gets each one, and the list the first few and all that ended a rank's part. */
final class Incidents {
    private static final int MOST_OF_A_RANK = 5;
    private static final int MOST_OF_ALL_RANKS = 100;

    private final RunLog log;
    private final List<Incident> listed = new ArrayList<>();
    private final Map<Integer, Integer> passingByRank = new HashMap<>();
    private int passing;
    private int unlisted;

    Incidents(RunLog log) {
        this.log = log;
    }

    /** One that the rank outlived. */
    void add(Node node, IncidentKind kind, String message) {
        Incident incident = logged(node, kind, message, false);
        if (passingByRank.merge(node.rank(), 1, Integer::sum) <= MOST_OF_A_RANK && passing < MOST_OF_ALL_RANKS) {
            passing++;
            listed.add(incident);
        } else {
            unlisted++;
        }
    }

    /** One that ended a rank's part in the run, or with no node, a part of the coordinator's work. */
    void addFinal(@Nullable Node node, IncidentKind kind, String message) {
        listed.add(logged(node, kind, message, node != null));
    }

    List<Incident> all() {
        List<Incident> all = new ArrayList<>(listed);
        if (unlisted > 0) {
            all.add(new Incident(
                    null,
                    null,
                    IncidentKind.UNLISTED.toString(),
                    "Engines failed " + Words.count(unlisted, "more time") + ". --log FILE records each.",
                    false));
        }
        return List.copyOf(all);
    }

    private Incident logged(@Nullable Node node, IncidentKind kind, String message, boolean droppedOut) {
        log.problem(node, "Incident " + kind + ": " + message);
        return new Incident(
                node == null ? null : node.rank(),
                node == null ? null : node.host(),
                kind.toString(),
                Words.sentence(RunLog.shortened(message)),
                droppedOut);
    }
}

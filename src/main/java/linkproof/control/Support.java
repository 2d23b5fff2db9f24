package linkproof.control;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import linkproof.Refusal;
import linkproof.fabric.Port;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Outcome;
import org.jspecify.annotations.Nullable;

/** Decides when transfers that UCX cannot do as asked are the end of the run, and when they are only those of one node. */
final class Support {
    private final Roster roster;

    /** The ranks that are in every such transfer so far. */
    private @Nullable Set<Integer> inAll;

    private @Nullable FlowSpec delivered;

    Support(Roster roster) {
        this.roster = roster;
    }

    /** Refuses unless ranks may be missing, and either such transfers have worked or one rank can be the cause. */
    void require(FlowSpec spec, List<Hearing> step) {
        if (step.stream().anyMatch(hearing -> hearing.outcome instanceof Outcome.Delivered)) {
            delivered = spec;
        }
        for (Hearing hearing : step) {
            if (hearing.outcome instanceof Outcome.Unsupported(long _, String why)) {
                Set<Integer> ends = new HashSet<>(List.of(
                        hearing.transfer.src().rank(), hearing.transfer.dst().rank()));
                ends.retainAll(inAll == null ? ends : inAll);
                inAll = ends;
                boolean othersMayWork = spec.equals(delivered)
                        || (!ends.isEmpty() && roster.liveRanks().size() > 2);
                if (!roster.mayLoseRanks() || !othersMayWork) {
                    Port initiator = spec.isPostedBy(true) ? hearing.transfer.src() : hearing.transfer.dst();
                    throw new Refusal(roster.node(initiator.rank()).host() + ": " + why);
                }
            }
        }
    }
}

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
    private final RankTable rankTable;

    /** The ranks that are in every such transfer so far. */
    private @Nullable Set<Integer> inAll;

    private @Nullable FlowSpec delivered;

    Support(RankTable rankTable) {
        this.rankTable = rankTable;
    }

    /** Refuses unless ranks may be missing, and either such transfers have worked or one rank can be the cause. */
    void require(FlowSpec spec, List<FlowReport> step) {
        if (step.stream().anyMatch(flowReport -> flowReport.outcome instanceof Outcome.Completed)) {
            delivered = spec;
        }
        for (FlowReport flowReport : step) {
            if (flowReport.outcome instanceof Outcome.Unsupported(long _, String why)) {
                Set<Integer> ends = new HashSet<>(List.of(
                        flowReport.transfer.src().rank(),
                        flowReport.transfer.dst().rank()));
                ends.retainAll(inAll == null ? ends : inAll);
                inAll = ends;
                boolean othersMayWork = spec.equals(delivered)
                        || (!ends.isEmpty() && rankTable.liveRanks().size() > 2);
                if (!rankTable.mayLoseRanks() || !othersMayWork) {
                    Port initiator = spec.isPostedBy(true) ? flowReport.transfer.src() : flowReport.transfer.dst();
                    throw new Refusal(rankTable.node(initiator.rank()).host() + ": " + why);
                }
            }
        }
    }
}

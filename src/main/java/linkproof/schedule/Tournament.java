package linkproof.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import linkproof.fabric.Port;
import linkproof.schedule.RoundRobin.Meeting;

/**
 * Every node meets every other, and each directed NIC pair is measured once.
 *
 * <p>A meeting of two nodes is a series of turns. In a turn, each NIC of one node sends to the NIC a fixed number of
 * rails further round on the other, so no NIC is used twice. A parallel step is the same turn of all the meetings of a
 * round. Pairs inside a node come last, as a tournament among its NICs.
 */
public final class Tournament implements Schedule {
    private final int nodes;
    private final int nics;
    private final boolean parallel;
    private final int nicsAtOnce;
    private final int shifts;
    private final RoundRobin amongNodes;
    private final RoundRobin amongNics;

    /** How much runs together: all the meetings of a round or one, and how many NIC pairs of each. */
    public record Pace(boolean parallel, int nicsAtOnce) {}

    public Tournament(int nodes, int nics, Pairs pairs, boolean parallel, boolean sameNode) {
        this(nodes, nics, pairs, new Pace(parallel, parallel ? nics : 1), sameNode);
    }

    public Tournament(int nodes, int nics, Pairs pairs, Pace pace, boolean sameNode) {
        if (nodes < 1 || nics < 1) {
            throw new IllegalArgumentException("A tournament of " + nodes + " nodes with " + nics + " NICs each");
        }
        this.nodes = nodes;
        this.nics = nics;
        parallel = pace.parallel();
        nicsAtOnce = pace.nicsAtOnce();
        shifts = pairs.shifts(nics);
        amongNodes = new RoundRobin(nodes);
        amongNics = new RoundRobin(sameNode ? nics : 0);
    }

    @Override
    public long stepCount() {
        return stepsBetweenNodes() + (parallel ? 2L * amongNics.rounds() : nodes * transfersInsideOneNode());
    }

    @Override
    public long transferCount() {
        return amongNodes.meetings() * transfersPerMeeting() + nodes * transfersInsideOneNode();
    }

    /** Pairs inside a node come last, so a tournament that has them cannot be cut short. */
    @Override
    public int rounds() {
        return amongNics.rounds() > 0 ? 1 : amongNodes.rounds();
    }

    @Override
    public Step step(long index) {
        long inside = Objects.checkIndex(index, stepCount()) - stepsBetweenNodes();
        if (inside < 0) {
            return betweenNodes(index);
        }
        return parallel ? allInsideNodes(inside) : oneInsideNode(inside);
    }

    /** Half the steps are the reverses of the others. This finds one of the others by its place among them. */
    long outwardStep(long index) {
        int half = stepsPerMeeting() / 2;
        return 2 * index < stepsBetweenNodes() ? index / half * stepsPerMeeting() + index % half : 2 * index;
    }

    private Step betweenNodes(long index) {
        int meetingsAtOnce = parallel ? amongNodes.meetingsPerRound() : 1;
        long firstMeeting = index / stepsPerMeeting() * meetingsAtOnce;
        int turn = (int) (index % stepsPerMeeting() / stepsPerTurn());
        int firstRail = (int) (index % stepsPerTurn()) * nicsAtOnce;
        List<Transfer> transfers = new ArrayList<>();
        for (int i = 0; i < meetingsAtOnce; i++) {
            Meeting meeting = amongNodes.meeting(firstMeeting + i);
            for (int rail = firstRail; rail < Math.min(nics, firstRail + nicsAtOnce); rail++) {
                transfers.add(between(meeting, turn, rail));
            }
        }
        return new Step(transfers);
    }

    private Step oneInsideNode(long index) {
        int rank = (int) (index / transfersInsideOneNode());
        return Step.of(inside(rank, amongNics.meeting(index % transfersInsideOneNode() / 2), index % 2 == 1));
    }

    private Step allInsideNodes(long index) {
        List<Transfer> transfers = new ArrayList<>();
        for (int rank = 0; rank < nodes; rank++) {
            for (int position = 0; position < amongNics.meetingsPerRound(); position++) {
                transfers.add(inside(rank, amongNics.meeting((int) (index / 2), position), index % 2 == 1));
            }
        }
        return new Step(transfers);
    }

    private Transfer between(Meeting ranks, int turn, int rail) {
        int otherRail = (rail + turn % shifts) % nics;
        Transfer out = new Transfer(new Port(ranks.lower(), rail), new Port(ranks.higher(), otherRail));
        return turn < shifts ? out : out.reversed();
    }

    private static Transfer inside(int rank, Meeting rails, boolean back) {
        Transfer out = new Transfer(new Port(rank, rails.lower()), new Port(rank, rails.higher()));
        return back ? out.reversed() : out;
    }

    private long stepsBetweenNodes() {
        return (parallel ? amongNodes.rounds() : amongNodes.meetings()) * stepsPerMeeting();
    }

    private int stepsPerMeeting() {
        return turns() * stepsPerTurn();
    }

    private int stepsPerTurn() {
        return Math.ceilDiv(nics, nicsAtOnce);
    }

    private int turns() {
        return 2 * shifts;
    }

    private int transfersPerMeeting() {
        return turns() * nics;
    }

    private long transfersInsideOneNode() {
        return 2 * amongNics.meetings();
    }
}

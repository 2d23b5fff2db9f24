package linkproof.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.topology.Topology;

/**
 * Each NIC meets a few partners, in a number of steps that does not grow with the cluster.
 *
 * <p>A round takes two steps, one for each direction. A NIC that sent and received at once would mix its two
 * directions: acknowledgements of one share the link with the data of the other.
 */
public final class Partners implements Schedule {
    private final int nodeCount;
    private final int railCount;
    private final Pairs pairs;
    private final List<List<int[]>> roundsByRail = new ArrayList<>();

    /** The same arguments give the same steps, whatever the state of the nodes, so that a run can be resumed. */
    public Partners(List<Node> nodes, int partners, Pairs pairs, long seed, Topology topology) {
        this.nodeCount = nodes.size();
        this.railCount = nodeCount < 2 ? 0 : nodes.getFirst().nics().size();
        this.pairs = pairs;
        Random random = new Random(seed);
        for (int rail = 0; rail < railCount; rail++) {
            // Across rails, a NIC is in one transfer a step only if all rails pair the nodes alike.
            boolean ownDraw = rail == 0 || pairs == Pairs.RAIL;
            roundsByRail.add(
                    ownDraw
                            ? new Matchings(leaves(nodes, rail, topology), random).draw(partners)
                            : roundsByRail.getFirst());
        }
    }

    private static List<String> leaves(List<Node> nodes, int rail, Topology topology) {
        return nodes.stream()
                .map(node -> topology.cable(node, rail)
                        .map(Topology.Cable::switchName)
                        .orElse(Matchings.NO_LEAF))
                .toList();
    }

    @Override
    public long stepCount() {
        return railCount == 0 ? 0 : 2L * roundsByRail.getFirst().size();
    }

    @Override
    public long transferCount() {
        return stepCount() * (nodeCount / 2) * railCount;
    }

    @Override
    public int rounds() {
        return Math.toIntExact(stepCount() / 2);
    }

    @Override
    public Step step(long index) {
        int round = Math.toIntExact(index / 2);
        List<Transfer> transfers = new ArrayList<>();
        for (int rail = 0; rail < railCount; rail++) {
            int[] seats = roundsByRail.get(rail).get(round);
            int otherRail = pairs == Pairs.RAIL ? rail : (rail + shift(round)) % railCount;
            for (int seat = 0; seat < seats.length; seat += 2) {
                if (seats[seat] < nodeCount && seats[seat + 1] < nodeCount) {
                    Transfer transfer = new Transfer(new Port(seats[seat], rail), new Port(seats[seat + 1], otherRail));
                    transfers.add(index % 2 == 0 ? transfer : transfer.reversed());
                }
            }
        }
        return new Step(transfers);
    }

    /** Every other round stays on the rail, where a NIC is judged even if the rails do not reach each other. */
    private int shift(int round) {
        return round % 2 == 0 || railCount == 1 ? 0 : 1 + (round / 2) % (railCount - 1);
    }
}

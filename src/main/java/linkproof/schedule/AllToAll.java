package linkproof.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import linkproof.schedule.RoundRobin.Meeting;

/**
 * Every NIC sends to all its peers at once. A wave is several rounds of a tournament in both directions, so a NIC
 * receives from the same peers that it sends to.
 */
public final class AllToAll implements Schedule {
    private final int nics;
    private final int shifts;
    private final RoundRobin circle;
    private final Waves waves;

    public AllToAll(int nodes, int nics, Pairs pairs) {
        this.nics = nics;
        shifts = pairs.shifts(nics);
        circle = new RoundRobin(nodes);
        waves = new Waves(circle.rounds() * shifts);
    }

    @Override
    public long stepCount() {
        return waves.count();
    }

    @Override
    public long transferCount() {
        return 2 * circle.meetings() * shifts * nics;
    }

    @Override
    public int mostFlowsPerNic() {
        return 2 * Math.min(waves.largest(), (circle.players() - 1) * shifts);
    }

    @Override
    public Step step(long index) {
        List<Transfer> transfers = new ArrayList<>();
        waves.peersOf(Objects.checkIndex(index, stepCount())).forEach(peer -> {
            for (int position = 0; position < circle.meetingsPerRound(); position++) {
                Meeting meeting = circle.meeting(peer / shifts, position);
                transfers.addAll(Pairs.turn(meeting.lower(), meeting.higher(), nics, peer % shifts));
            }
        });
        return new Step(transfers).bothWays();
    }
}

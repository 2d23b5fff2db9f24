package linkproof.schedule;

import java.util.Objects;

/** Each node in turn is the hub: all the others send to it at once, or it sends to them. */
public final class Fan implements Schedule {
    private final int nodes;
    private final int nics;
    private final int shifts;
    private final boolean inward;
    private final Waves waves;

    private Fan(int nodes, int nics, Pairs pairs, boolean inward) {
        this.nodes = nodes;
        this.nics = nics;
        this.inward = inward;
        shifts = pairs.shifts(nics);
        waves = new Waves((nodes - 1) * shifts);
    }

    public static Fan incast(int nodes, int nics, Pairs pairs) {
        return new Fan(nodes, nics, pairs, true);
    }

    public static Fan outcast(int nodes, int nics, Pairs pairs) {
        return new Fan(nodes, nics, pairs, false);
    }

    @Override
    public long stepCount() {
        return (long) nodes * waves.count();
    }

    @Override
    public long transferCount() {
        return (long) nodes * waves.peers() * nics;
    }

    @Override
    public int mostFlowsPerNic() {
        return waves.largest();
    }

    @Override
    public Step step(long index) {
        int hub = (int) (Objects.checkIndex(index, stepCount()) / waves.count());
        return new Step(waves.peersOf(index % waves.count())
                .boxed()
                .flatMap(peer -> Pairs.turn(hub, (hub + 1 + peer / shifts) % nodes, nics, peer % shifts).stream())
                .map(outward -> inward ? outward.reversed() : outward)
                .toList());
    }
}

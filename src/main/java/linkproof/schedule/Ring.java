package linkproof.schedule;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** One step, in which every NIC sends to the next node on its rail. */
public record Ring(int nodes, int nics) implements Schedule {
    @Override
    public long stepCount() {
        return nodes < 2 ? 0 : 1;
    }

    @Override
    public long transferCount() {
        return stepCount() * nodes * nics;
    }

    @Override
    public int mostFlowsPerNic() {
        return 2;
    }

    @Override
    public Step step(long index) {
        Objects.checkIndex(index, stepCount());
        List<Transfer> transfers = new ArrayList<>();
        for (int rank = 0; rank < nodes; rank++) {
            transfers.addAll(Pairs.RAIL.between(rank, (rank + 1) % nodes, nics));
        }
        return new Step(transfers);
    }
}

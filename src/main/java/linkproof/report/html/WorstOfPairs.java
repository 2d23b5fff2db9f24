package linkproof.report.html;

import java.util.List;
import linkproof.compact.HashIndex;
import linkproof.compact.Order;
import linkproof.compact.Positions;
import linkproof.fabric.Port;
import linkproof.report.digest.Badness;
import linkproof.result.Result;

/** The worst row of each directed pair of nodes, as its position among a run's rows. */
final class WorstOfPairs {
    private final List<Result> all;
    private final HashIndex index = new HashIndex();
    private final Positions worst = new Positions();

    WorstOfPairs(List<Result> all) {
        this.all = all;
    }

    void add(Result row, int position) {
        long pair = pair(row);
        int hash = new Port(row.src().rank(), 0).hashCode() + row.dst().rank();
        int place = index.find(hash, known -> pair(all.get(worst.get(known))) == pair);
        if (place == HashIndex.ABSENT) {
            index.add(hash, worst.size());
            worst.add(position);
        } else if (Badness.ORDER.compare(row, all.get(worst.get(place))) > 0) {
            worst.set(place, position);
        }
    }

    /** By source, then destination. */
    List<Result> rows() {
        return Order.by(WorstOfPairs::pair).sorted(worst.in(all));
    }

    private static long pair(Result row) {
        return ((long) row.src().rank() << Integer.SIZE) | row.dst().rank();
    }
}

package linkproof.report.html;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import linkproof.record.Result;
import linkproof.report.digest.Badness;
import org.jspecify.annotations.Nullable;

/** The worst row of each directed pair of nodes. The rows are their own keys, as a map's entries would outweigh them. */
final class WorstOfPairs {
    private static final long SCATTER = 0x9e3779b97f4a7c15L;

    private @Nullable Result[] slots = new Result[16];
    private int count;

    void add(Result row) {
        int slot = slotOf(row);
        Result held = slots[slot];
        slots[slot] = held == null ? row : Badness.worse(held, row);
        if (held == null && ++count > slots.length / 2) {
            grow();
        }
    }

    /** By source, then destination. */
    List<Result> rows() {
        return Arrays.stream(slots)
                .filter(Objects::nonNull)
                .sorted(Comparator.comparingLong(WorstOfPairs::pair))
                .toList();
    }

    private void grow() {
        @Nullable Result[] old = slots;
        slots = new Result[2 * old.length];
        for (Result row : old) {
            if (row != null) {
                slots[slotOf(row)] = row;
            }
        }
    }

    private int slotOf(Result row) {
        int mask = slots.length - 1;
        int slot = (int) ((pair(row) * SCATTER) >>> Long.numberOfLeadingZeros(mask));
        for (Result held = slots[slot]; held != null && pair(held) != pair(row); held = slots[slot]) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private static long pair(Result row) {
        return ((long) row.src().rank() << Integer.SIZE) | row.dst().rank();
    }
}

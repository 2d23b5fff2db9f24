package linkproof.result;

import java.util.function.IntPredicate;

/** Finds a position in a list by the hash of its element's key. It holds no key, so the caller says which one matches. */
final class HashIndex {
    static final int ABSENT = -1;

    private static final int SCATTER = 0x9E3779B9;

    /** A scattered hash above a position plus one, or 0 where free. */
    private long[] slots = new long[16];

    private int count;

    int find(int hash, IntPredicate matches) {
        int scattered = hash * SCATTER;
        for (int slot = home(scattered); slots[slot] != 0; slot = (slot + 1) & (slots.length - 1)) {
            if ((int) (slots[slot] >>> Integer.SIZE) == scattered && matches.test((int) slots[slot] - 1)) {
                return (int) slots[slot] - 1;
            }
        }
        return ABSENT;
    }

    void add(int hash, int position) {
        if (++count > slots.length / 4 * 3) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (long entry : old) {
                if (entry != 0) {
                    place(entry);
                }
            }
        }
        int scattered = hash * SCATTER;
        place(((long) scattered << Integer.SIZE) | (position + 1));
    }

    private void place(long entry) {
        int slot = home((int) (entry >>> Integer.SIZE));
        while (slots[slot] != 0) {
            slot = (slot + 1) & (slots.length - 1);
        }
        slots[slot] = entry;
    }

    private int home(int scattered) {
        return scattered >>> Integer.numberOfLeadingZeros(slots.length - 1);
    }
}

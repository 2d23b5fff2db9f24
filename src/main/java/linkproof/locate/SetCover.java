package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;

/** Finds the fewest sets that together hold all that any of them holds. */
final class SetCover<T> {
    /** Finding the true minimum takes exponential time, so more sets than this are chosen greedily. */
    private static final int MOST_TO_SEARCH = 5;

    private final List<T> sets;
    private final Function<T, int[]> members;
    private final BitSet universe = new BitSet();
    private final Map<Integer, List<T>> holders = new HashMap<>();
    private final Map<T, BitSet> bits = new HashMap<>();

    private record Bid(int set, long gain) {}

    /** Members are sorted. Where a choice is greedy, earlier sets win ties. */
    SetCover(List<T> sets, Function<T, int[]> members) {
        this.sets = sets;
        this.members = members;
        sets.forEach(set -> mark(set, universe, true));
    }

    /** Every smallest cover where those are small, and otherwise one that is nearly smallest. */
    List<Set<T>> smallest() {
        Set<T> greedy = greedy();
        for (int size = 1; size <= greedy.size() && greedy.size() <= MOST_TO_SEARCH; size++) {
            Set<Set<T>> covers = new LinkedHashSet<>();
            search(universe, new ArrayList<>(), size, covers);
            if (!covers.isEmpty()) {
                return List.copyOf(covers);
            }
        }
        return List.of(greedy);
    }

    /** A gain only falls as other sets are taken, so a bid that is still true at the head of the queue is the best. */
    private Set<T> greedy() {
        PriorityQueue<Bid> bids = new PriorityQueue<>(
                Comparator.comparingLong((Bid bid) -> -bid.gain()).thenComparingInt(Bid::set));
        for (int set = 0; set < sets.size(); set++) {
            bids.add(new Bid(set, members.apply(sets.get(set)).length));
        }
        BitSet open = (BitSet) universe.clone();
        Set<T> chosen = new LinkedHashSet<>();
        while (!open.isEmpty()) {
            Bid bid = bids.remove();
            T set = sets.get(bid.set());
            long gain = Arrays.stream(members.apply(set)).filter(open::get).count();
            if (gain == bid.gain()) {
                chosen.add(set);
                mark(set, open, false);
            } else {
                bids.add(new Bid(bid.set(), gain));
            }
        }
        return chosen;
    }

    private void search(BitSet open, List<T> chosen, int size, Set<Set<T>> covers) {
        if (open.isEmpty()) {
            covers.add(new LinkedHashSet<>(chosen));
        } else if (chosen.size() < size) {
            int first = open.nextSetBit(0);
            for (T set : holders.computeIfAbsent(first, this::holdersOf)) {
                BitSet rest = (BitSet) open.clone();
                rest.andNot(bits.computeIfAbsent(set, this::bitsOf));
                chosen.add(set);
                search(rest, chosen, size, covers);
                chosen.removeLast();
            }
        }
    }

    private List<T> holdersOf(int member) {
        return sets.stream()
                .filter(set -> Arrays.binarySearch(members.apply(set), member) >= 0)
                .toList();
    }

    private BitSet bitsOf(T set) {
        BitSet held = new BitSet();
        mark(set, held, true);
        return held;
    }

    private void mark(T set, BitSet in, boolean value) {
        for (int member : members.apply(set)) {
            in.set(member, value);
        }
    }
}

package linkproof.result;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * An order for lists that are too long to copy. Elements that it does not tell apart stay as they were.
 *
 * @param key decides wherever it differs, without a look at the elements
 */
record Order<T>(ToLongFunction<T> key, Comparator<T> ties) {
    /** How many elements exist at once while a list is sorted. */
    private static final int SORTED_AT_ONCE = 8192;

    /** An element, and its place in the whole list. */
    private record Placed<T>(long key, T element, int position) {}

    public static <T> Order<T> by(ToLongFunction<T> key) {
        return new Order<>(key, (_, _) -> 0);
    }

    public Order<T> reversed() {
        return new Order<>(element -> ~key.applyAsLong(element), ties.reversed());
    }

    /** A view of the list in this order. It sorts a part at a time, and merges the parts. */
    public List<T> sorted(List<T> all) {
        int[] inParts = new int[all.size()];
        int[] taken = new int[Math.ceilDiv(all.size(), SORTED_AT_ONCE)];
        PriorityQueue<Placed<T>> heads = new PriorityQueue<>(this::compare);
        for (int from = 0; from < all.size(); from += SORTED_AT_ONCE) {
            List<Placed<T>> part = IntStream.range(from, Math.min(all.size(), from + SORTED_AT_ONCE))
                    .mapToObj(position -> placed(all, position))
                    .sorted(this::compare)
                    .toList();
            for (int index = 0; index < part.size(); index++) {
                inParts[from + index] = part.get(index).position;
            }
            heads.add(part.getFirst());
        }
        int[] merged = new int[all.size()];
        for (int index = 0; index < merged.length; index++) {
            merged[index] = heads.remove().position;
            int part = merged[index] / SORTED_AT_ONCE;
            int next = part * SORTED_AT_ONCE + ++taken[part];
            if (taken[part] < SORTED_AT_ONCE && next < all.size()) {
                heads.add(placed(all, inParts[next]));
            }
        }
        return Views.at(all, merged);
    }

    /** The start of what {@link #sorted} would give, from one pass. */
    public List<T> first(List<T> all, int count) {
        if (count > SORTED_AT_ONCE) {
            return sorted(all).subList(0, Math.min(count, all.size()));
        }
        PriorityQueue<Placed<T>> kept = new PriorityQueue<>(Collections.reverseOrder(this::compare));
        for (int position = 0; count > 0 && position < all.size(); position++) {
            Placed<T> next = placed(all, position);
            if (kept.size() == count && compare(next, kept.element()) < 0) {
                kept.remove();
            }
            if (kept.size() < count) {
                kept.add(next);
            }
        }
        return kept.stream().sorted(this::compare).map(Placed::element).toList();
    }

    private Placed<T> placed(List<T> all, int position) {
        T element = all.get(position);
        return new Placed<>(key.applyAsLong(element), element, position);
    }

    private int compare(Placed<T> one, Placed<T> other) {
        int comparison =
                one.key != other.key ? Long.compare(one.key, other.key) : ties.compare(one.element, other.element);
        return comparison != 0 ? comparison : Integer.compare(one.position, other.position);
    }
}

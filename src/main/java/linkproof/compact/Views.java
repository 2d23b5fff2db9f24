package linkproof.compact;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Lists that hold no element of their own. A run's rows exist as objects only while they are looked at, so a copy of a
 * list of them takes five times the memory of the list itself; a view takes four bytes a row at most.
 */
public final class Views {
    /** How many elements exist at once while a list is sorted. */
    private static final int SORTED_AT_ONCE = 8192;

    private record Placed<T>(T element, int position) {}

    /** A sorted part of a list: its least element that is not yet taken, and where the next is to be found. */
    private record Run<T>(Placed<T> head, int next, int end) {}

    private Views() {}

    public static <T> List<T> of(int size, IntFunction<T> element) {
        return new View<>(size, element);
    }

    public static <T, R> List<R> mapped(List<T> all, Function<T, R> mapping) {
        return of(all.size(), index -> mapping.apply(all.get(index)));
    }

    public static <T> List<T> joined(List<T> first, List<T> second) {
        return of(
                first.size() + second.size(),
                index -> index < first.size() ? first.get(index) : second.get(index - first.size()));
    }

    public static <T> List<T> at(List<T> all, int[] positions) {
        return of(positions.length, index -> all.get(positions[index]));
    }

    public static <T> List<T> where(List<T> all, Predicate<? super T> wanted) {
        Positions kept = new Positions();
        for (int position = 0; position < all.size(); position++) {
            if (wanted.test(all.get(position))) {
                kept.add(position);
            }
        }
        return kept.in(all);
    }

    /** Equal elements keep their order. */
    public static <T> List<T> sorted(List<T> all, Comparator<? super T> order) {
        Comparator<Placed<T>> stable = stable(order);
        int[] inRuns = new int[all.size()];
        PriorityQueue<Run<T>> runs = new PriorityQueue<>((one, other) -> stable.compare(one.head, other.head));
        for (int from = 0; from < all.size(); from += SORTED_AT_ONCE) {
            List<Placed<T>> run = IntStream.range(from, Math.min(all.size(), from + SORTED_AT_ONCE))
                    .mapToObj(position -> placed(all, position))
                    .sorted(stable)
                    .toList();
            for (int index = 0; index < run.size(); index++) {
                inRuns[from + index] = run.get(index).position;
            }
            runs.add(new Run<>(run.getFirst(), from + 1, from + run.size()));
        }
        int[] merged = new int[all.size()];
        for (int index = 0; index < merged.length; index++) {
            Run<T> run = runs.remove();
            merged[index] = run.head.position;
            if (run.next < run.end) {
                runs.add(new Run<>(placed(all, inRuns[run.next]), run.next + 1, run.end));
            }
        }
        return at(all, merged);
    }

    /** The start of what {@link #sorted} would give, from one pass. */
    public static <T> List<T> first(List<T> all, int count, Comparator<? super T> order) {
        if (count > SORTED_AT_ONCE) {
            return sorted(all, order).subList(0, Math.min(count, all.size()));
        }
        Comparator<Placed<T>> stable = stable(order);
        PriorityQueue<Placed<T>> kept = new PriorityQueue<>(stable.reversed());
        for (int position = 0; count > 0 && position < all.size(); position++) {
            Placed<T> next = placed(all, position);
            if (kept.size() == count && stable.compare(next, kept.element()) < 0) {
                kept.remove();
            }
            if (kept.size() < count) {
                kept.add(next);
            }
        }
        return kept.stream().sorted(stable).map(Placed::element).toList();
    }

    private static <T> Placed<T> placed(List<T> all, int position) {
        return new Placed<>(all.get(position), position);
    }

    private static <T> Comparator<Placed<T>> stable(Comparator<? super T> order) {
        return (one, other) -> {
            int comparison = order.compare(one.element, other.element);
            return comparison != 0 ? comparison : Integer.compare(one.position, other.position);
        };
    }

    private static final class View<T> extends AbstractList<T> implements RandomAccess {
        private final int size;
        private final IntFunction<T> element;

        View(int size, IntFunction<T> element) {
            this.size = size;
            this.element = element;
        }

        @Override
        public T get(int index) {
            return element.apply(Objects.checkIndex(index, size));
        }

        @Override
        public int size() {
            return size;
        }
    }
}

package linkproof.result;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * Lists that hold no element of their own. A run's rows exist as objects only while they are looked at, so a copy of a
 * list of them takes five times the memory of the list itself; a view takes four bytes a row at most.
 */
public final class Views {
    private Views() {}

    public static <T> List<T> of(int size, IntFunction<T> element) {
        return new ComputedList<>(size, element);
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

    private static final class ComputedList<T> extends AbstractList<T> implements RandomAccess {
        private final int size;
        private final IntFunction<T> element;

        ComputedList(int size, IntFunction<T> element) {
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

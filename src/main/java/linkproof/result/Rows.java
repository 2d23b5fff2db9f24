package linkproof.result;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.List;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * A view of some rows. A run's rows exist as objects only while they are looked at, so a copy of them takes five times
 * the memory of their table. What these methods give takes four bytes a row at most.
 */
public final class Rows extends AbstractList<Result> implements RandomAccess {
    public static final Rows NONE = new Rows(List.of());

    /** Spreads keys whose halves are both small, which {@link Long#hashCode} would fold onto each other. */
    private static final long SCATTER = 0x9E3779B97F4A7C15L;

    private final List<Result> rows;

    private Rows(List<Result> rows) {
        this.rows = rows;
    }

    public static Rows of(List<Result> rows) {
        return rows instanceof Rows view ? view : new Rows(rows);
    }

    /** Some of these rows, picked one by one. Any number of selections can be filled in one pass. */
    public final class Selection {
        private final Positions positions = new Positions();

        private Selection() {}

        public void add(int position) {
            positions.add(position);
        }

        public int size() {
            return positions.size();
        }

        /** Those that it has now. */
        public Rows rows() {
            return new Rows(positions.in(rows));
        }
    }

    @Override
    public Result get(int position) {
        return rows.get(position);
    }

    @Override
    public int size() {
        return rows.size();
    }

    public Selection selection() {
        return new Selection();
    }

    public Rows where(Predicate<? super Result> wanted) {
        return new Rows(Views.where(rows, wanted));
    }

    public Rows followedBy(Rows others) {
        return new Rows(Views.joined(rows, others.rows));
    }

    /** The mapping is applied anew at each look. */
    public <T> List<T> mapped(Function<Result, T> mapping) {
        return Views.mapped(rows, mapping);
    }

    public Rows sorted(ToLongFunction<Result> key) {
        return new Rows(Order.by(key).sorted(rows));
    }

    /** By the key, and where that is equal by {@code ties}. Rows that neither tells apart stay as they were. */
    public Rows sorted(ToLongFunction<Result> key, Comparator<Result> ties) {
        return new Rows(new Order<>(key, ties).sorted(rows));
    }

    /** The start of what {@link #sorted(ToLongFunction, Comparator)} would give, from one pass. */
    public Rows least(int count, ToLongFunction<Result> key, Comparator<Result> ties) {
        return new Rows(new Order<>(key, ties).first(rows, count));
    }

    /** The same from the other end, the greatest first. */
    public Rows greatest(int count, ToLongFunction<Result> key, Comparator<Result> ties) {
        return new Rows(new Order<>(key, ties).reversed().first(rows, count));
    }

    /** One row for each group: its greatest, and of equals the first. */
    public Rows greatestOfEach(ToLongFunction<Result> group, Comparator<Result> order) {
        HashIndex index = new HashIndex();
        Positions kept = new Positions();
        for (int position = 0; position < size(); position++) {
            Result row = get(position);
            long key = group.applyAsLong(row);
            int hash = Long.hashCode(key * SCATTER);
            int place = index.find(hash, known -> group.applyAsLong(get(kept.get(known))) == key);
            if (place == HashIndex.ABSENT) {
                index.add(hash, kept.size());
                kept.add(position);
            } else if (order.compare(row, get(kept.get(place))) > 0) {
                kept.set(place, position);
            }
        }
        return new Rows(kept.in(rows));
    }
}

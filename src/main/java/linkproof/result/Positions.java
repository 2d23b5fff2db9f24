package linkproof.result;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A growing list of positions in some other list. */
final class Positions {
    private int first;
    private int size;

    /** Null for as long as each position follows the one before, as most rows of a run do. */
    private int @Nullable [] listed;

    public void add(int position) {
        if (size == 0) {
            first = position;
        }
        if (listed != null || position != first + size) {
            listed(size + 1)[size] = position;
        }
        size++;
    }

    public int get(int index) {
        Objects.checkIndex(index, size);
        return listed == null ? first + index : listed[index];
    }

    public void set(int index, int position) {
        listed(size)[Objects.checkIndex(index, size)] = position;
    }

    public int size() {
        return size;
    }

    /** A view of as many elements as it has now. */
    public <T> List<T> in(List<T> all) {
        return Views.of(size, index -> all.get(get(index)));
    }

    private int[] listed(int least) {
        if (listed == null) {
            listed = IntStream.range(first, first + size).toArray();
        }
        if (listed.length < least) {
            listed = Arrays.copyOf(listed, least + least / 2);
        }
        return listed;
    }
}

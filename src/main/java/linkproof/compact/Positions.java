package linkproof.compact;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A growing list of positions in some other list. */
public final class Positions {
    private int[] positions = new int[4];
    private int size;

    public void add(int position) {
        if (size == positions.length) {
            positions = Arrays.copyOf(positions, size + size / 2);
        }
        positions[size++] = position;
    }

    public int get(int index) {
        return positions[Objects.checkIndex(index, size)];
    }

    public void set(int index, int position) {
        positions[Objects.checkIndex(index, size)] = position;
    }

    public int size() {
        return size;
    }

    public IntStream stream() {
        return Arrays.stream(positions, 0, size);
    }

    /** A view of the elements at the positions that it has now. */
    public <T> List<T> in(List<T> all) {
        return Views.at(all, positions, size);
    }
}

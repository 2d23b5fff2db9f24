package linkproof.preflight;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How many peers hold each value of some property, to tell the odd ones from the rest. */
final class Votes<T extends Comparable<T>> {
    /** Two degraded ports of three are found by the third, and one upgrade among many accuses nobody. */
    static final double SHARE_THAT_IS_USUAL = 0.25;

    private final TreeMap<T, Integer> counts = new TreeMap<>();

    /** A peer whose property is null abstains. */
    <P> Votes(List<P> peers, Function<P, @Nullable T> property) {
        for (P peer : peers) {
            T value = property.apply(peer);
            if (value != null) {
                counts.merge(value, 1, Integer::sum);
            }
        }
    }

    int total() {
        return counts.values().stream().mapToInt(Integer::intValue).sum();
    }

    int of(T value) {
        return counts.getOrDefault(value, 0);
    }

    /** The commonest value. The larger wins a tie, since faults take NICs, lanes and speed away. */
    Optional<T> commonest() {
        return counts.keySet().stream().max(Comparator.comparingInt(this::of).thenComparing(Comparator.naturalOrder()));
    }

    /** The largest value that enough of the peers reach. */
    Optional<T> usualBest() {
        int reached = 0;
        for (Map.Entry<T, Integer> entry : counts.descendingMap().entrySet()) {
            reached += entry.getValue();
            if (reached >= SHARE_THAT_IS_USUAL * total()) {
                return Optional.of(entry.getKey());
            }
        }
        return Optional.empty();
    }
}

package linkproof.history.baseline;

import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Median;

/**
 * How some tracks of one series stand together.
 *
 * @param share the median of their shares of their baselines
 */
public record Level(List<Comparison> tracks, double share, List<Comparison> drops) {
    /** So many drops amid a general sag have one cause, however large the cluster. */
    private static final int TOO_MANY_TO_NAME = 32;

    private static Level of(List<Comparison> tracks) {
        return new Level(
                tracks,
                Median.upper(tracks.stream().mapToDouble(Comparison::share)),
                tracks.stream().filter(Comparison::dropped).toList());
    }

    public static List<Level> bySeries(Collection<Comparison> comparisons) {
        return comparisons.stream()
                .collect(groupingBy(Comparison::series, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Level::of)
                .toList();
    }

    public List<Level> byRail() {
        return tracks.stream()
                .collect(groupingBy(track -> track.figure().end().rail(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(Level::of)
                .toList();
    }

    public Series series() {
        return tracks.getFirst().series();
    }

    /** Whether most have used up half of the tolerance. */
    public boolean sags() {
        return tracks.getFirst().sags(share);
    }

    /** A fall of about the tolerance takes only some tracks beyond it, and is one fault all the same. */
    public boolean fell() {
        return sags() && (4 * drops.size() >= tracks.size() || drops.size() > TOO_MANY_TO_NAME);
    }
}

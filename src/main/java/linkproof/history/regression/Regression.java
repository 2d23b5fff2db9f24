package linkproof.history.regression;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.finding.Finding;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.Level;
import linkproof.history.baseline.NicName;
import linkproof.history.baseline.Series;
import linkproof.route.Part;
import org.jspecify.annotations.Nullable;

/**
 * Drops that have one cause.
 *
 * @param part null where the evidence cannot choose among the NICs that dropped
 * @param levels where many tracks fell together, how they stand in each series that has drops
 */
public record Regression(@Nullable Part part, List<Comparison> drops, List<Level> levels) {
    static Regression ofMany(Part part, List<Level> levels) {
        List<Level> sagging = levels.stream()
                .filter(level -> level.sags() && !level.drops().isEmpty())
                .toList();
        return new Regression(
                part, sagging.stream().flatMap(level -> level.drops().stream()).toList(), sagging);
    }

    boolean isShared() {
        return part != null && !part.isOnOneNode();
    }

    public List<NicName> nics() {
        return drops.stream().map(Comparison::nic).distinct().sorted().toList();
    }

    static Direction direction(List<Comparison> drops) {
        Direction first = drops.getFirst().track().direction();
        return drops.stream().allMatch(drop -> drop.track().direction() == first) ? first : Direction.BOTH;
    }

    Set<Series> series() {
        return drops.stream().map(Comparison::series).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Each NIC once, with the direction in which it dropped. */
    List<Finding.Suspect> suspects() {
        return drops.stream()
                .collect(Collectors.groupingBy(Comparison::nic, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(ofNic -> {
                    End end = ofNic.getFirst().figure().end();
                    return new Finding.Suspect(end.rank(), end.host(), end.nic(), direction(ofNic));
                })
                .toList();
    }
}

package linkproof.history;

import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.finding.Finding.Suspect;

/**
 * Drops that have one cause.
 *
 * @param levels where many tracks fell together, how they stand in each series that has drops
 */
record Regression(Extent extent, List<Comparison> drops, List<Level> levels) {
    /** The part that the drops point to. */
    enum Extent {
        NIC,
        NODE,
        RAIL,
        FABRIC,
        /** Some NICs, among which the evidence cannot choose. */
        UNCLEAR
    }

    static Regression ofPart(Extent extent, List<Comparison> drops) {
        return new Regression(extent, drops, List.of());
    }

    static Regression ofMany(Extent extent, List<Level> levels) {
        List<Level> sagging = levels.stream()
                .filter(level -> level.sags() && !level.drops().isEmpty())
                .toList();
        return new Regression(
                extent,
                sagging.stream().flatMap(level -> level.drops().stream()).toList(),
                sagging);
    }

    List<NicName> nics() {
        return drops.stream().map(Comparison::nic).distinct().sorted().toList();
    }

    Direction direction() {
        Direction first = drops.getFirst().track().direction();
        return drops.stream().allMatch(drop -> drop.track().direction() == first) ? first : Direction.BOTH;
    }

    Set<Series> series() {
        return drops.stream().map(Comparison::series).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Each NIC once, with the direction in which it dropped. */
    List<Suspect> suspects() {
        return drops.stream().collect(groupingBy(Comparison::nic, TreeMap::new, Collectors.toList())).values().stream()
                .map(ofNic -> {
                    End end = ofNic.getFirst().figure().end();
                    return new Suspect(
                            end.rank(),
                            end.host(),
                            end.nic(),
                            ofPart(Extent.NIC, ofNic).direction());
                })
                .toList();
    }
}

package linkproof.diagnosis;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.End;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.result.Status;

/** Puts each troubled row of one interval down to a part. There is no retest of the past, so the rules are plain. */
final class Blame {
    private final Set<End> fallen;
    private final int rails;
    private final boolean everywhere;

    /** NICs at which a failure was seen, or all of whose flows, with several partners, are troubled. */
    private final Set<End> suspects = new HashSet<>();

    private final Map<Integer, Long> suspectsByRank;

    Blame(List<Result> rows, Collection<Result> troubled, Set<End> fallen, int rails) {
        this.fallen = fallen;
        this.rails = rails;
        everywhere = rows.size() > 2 && Tally.isNearlyAll(troubled.size(), rows.size() - troubled.size());
        Map<End, Set<End>> partners = new HashMap<>();
        for (Result row : troubled) {
            if (seenAt(row).isEmpty()) {
                partners.computeIfAbsent(row.src(), _ -> new HashSet<>()).add(row.dst());
                partners.computeIfAbsent(row.dst(), _ -> new HashSet<>()).add(row.src());
            }
        }
        partners.values().removeIf(met -> met.size() < 2);
        rows.stream()
                .filter(row -> !troubled.contains(row))
                .flatMap(Blame::ends)
                .forEach(partners::remove);
        suspects.addAll(partners.keySet());
        suspects.addAll(fallen);
        suspectsByRank = suspects.stream().collect(Collectors.groupingBy(End::rank, Collectors.counting()));
    }

    Sufferer sufferer(Result row) {
        Optional<End> seen = seenAt(row);
        if (seen.isPresent()) {
            return row.status() == Status.LOST ? Sufferer.OneNode.of(seen.get()) : widened(seen.get());
        }
        if (everywhere) {
            return new Sufferer.Everything();
        }
        List<End> ends = ends(row).filter(suspects::contains).toList();
        return ends.size() == 1 ? widened(ends.getFirst()) : Sufferer.OnePair.of(row);
    }

    /** The NIC, or its node if all of that node's are suspects. */
    Sufferer widened(End nic) {
        return rails > 1 && suspectsByRank.getOrDefault(nic.rank(), 0L) == rails
                ? Sufferer.OneNode.of(nic)
                : new Sufferer.OneNic(nic);
    }

    private Optional<End> seenAt(Result row) {
        Side culprit = row.outcome().culprit();
        return Optional.ofNullable(culprit)
                .map(side -> side == Side.DST ? row.dst() : row.src())
                .or(() -> ends(row).filter(fallen::contains).findFirst());
    }

    private static Stream<End> ends(Result row) {
        return Stream.of(row.src(), row.dst());
    }
}

package linkproof.diagnosis;

import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import linkproof.diagnosis.Wiring.Gap;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * Spares the stall timeout of planned transfers that are all but sure to fail.
 *
 * <p>A failure counts against one end only once the other is known to work, so a healthy NIC is not given up because
 * its first partners were dead. Skipping is no verdict either way: {@link Retests} measures each skipped pair that the
 * diagnosis does not put down to a dead part.
 */
public final class DeadEnds {
    private static final int PARTNERS_TO_GIVE_UP = 2;
    private static final int PAIRS_TO_GIVE_UP = 3;
    private static final int PAIRS_TO_GIVE_UP_ON_EVERYTHING = 4;

    /** Bounds the memory and the time spent on one part; far more than any rule needs. */
    private static final int MOST_FAILURES_KEPT = 64;

    /** The failures of each {@link Subject} since it last delivered. */
    private final Map<Subject, Set<Transfer>> failures = new HashMap<>();

    private final int rails;
    private final BitSet workingNodes = new BitSet();
    private final BitSet workingNics = new BitSet();
    private final Set<Subject> workingWays = new HashSet<>();
    private final Map<Port, End> names = new HashMap<>();

    /** Something that transfers have in common. */
    private sealed interface Subject {}

    private record OfNic(Port port) implements Subject {}

    private record OfNode(int rank) implements Subject {}

    private record BetweenNodes(int lower, int higher) implements Subject {}

    /** Along one rail, where both are the same. */
    private record BetweenRails(Gap rails) implements Subject {}

    private record AcrossAnyRails() implements Subject {}

    private record Everything() implements Subject {}

    public DeadEnds(int rails) {
        this.rails = rails;
    }

    public void observe(Result row) {
        Transfer transfer = row.transfer();
        if (Symptom.delivered(row.outcome())) {
            clear(transfer);
        } else if (row.status() == Status.UNREACHABLE && !row.probe()) {
            names.put(transfer.src(), row.src());
            names.put(transfer.dst(), row.dst());
            for (Subject subject : subjects(transfer)) {
                Set<Transfer> failed = failures.computeIfAbsent(subject, _ -> new HashSet<>());
                if (failed.size() < MOST_FAILURES_KEPT) {
                    // A pair that is blocked fails both ways, which is one piece of evidence, not two.
                    failed.add(transfer.unordered());
                }
            }
        }
    }

    /** This runs for nearly every row, so it does little where nothing has failed. */
    private void clear(Transfer delivered) {
        workingNodes.set(delivered.src().rank());
        workingNodes.set(delivered.dst().rank());
        workingNics.set(number(delivered.src()));
        workingNics.set(number(delivered.dst()));
        if (workingWays.add(new BetweenRails(Gap.of(delivered)))) {
            workingWays.add(new Everything());
            if (!isAlongARail(delivered)) {
                workingWays.add(new AcrossAnyRails());
            }
        }
        if (!failures.isEmpty()) {
            subjects(delivered).forEach(failures::remove);
        }
    }

    private int number(Port port) {
        return port.rank() * rails + port.rail();
    }

    private static List<Subject> subjects(Transfer transfer) {
        Port src = transfer.src();
        Port dst = transfer.dst();
        List<Subject> common = List.of(
                new OfNic(src),
                new OfNic(dst),
                new OfNode(src.rank()),
                new OfNode(dst.rank()),
                betweenNodes(transfer),
                new BetweenRails(Gap.of(transfer)),
                new Everything());
        return isAlongARail(transfer)
                ? common
                : Stream.concat(common.stream(), Stream.of(new AcrossAnyRails()))
                        .toList();
    }

    /** The attempt to record in place of a transfer that is not worth trying. */
    public Optional<Attempt> skip(Transfer transfer, long step) {
        if (failures.isEmpty() || (isAlongARail(transfer) && hasNothingAgainst(transfer))) {
            return Optional.empty();
        }
        return deadEnd(transfer.src(), Side.SRC, step)
                .or(() -> deadEnd(transfer.dst(), Side.DST, step))
                .or(() -> deadWay(transfer).map(why -> skipped(step, null, why)));
    }

    private boolean hasNothingAgainst(Transfer transfer) {
        return Collections.disjoint(failures.keySet(), subjects(transfer));
    }

    private Optional<Attempt> deadEnd(Port port, Side side, long step) {
        List<Port> failedPartners = failed(new OfNic(port), transfer -> wouldBeRouted(transfer, port))
                .map(transfer -> transfer.src().equals(port) ? transfer.dst() : transfer.src())
                .filter(this::works)
                .toList();
        // One blocked route fails the pairs of two nodes, so it takes more to give up on a single node's word.
        if (failedPartners.stream().map(Port::rank).distinct().count() >= PARTNERS_TO_GIVE_UP
                || failedPartners.size() >= PAIRS_TO_GIVE_UP) {
            return Optional.of(skipped(
                    step,
                    side,
                    names.get(port) + " reached none of its last " + failedPartners.size() + " working partners"));
        }
        return isDeadNode(port.rank())
                ? Optional.of(skipped(step, side, "no NIC of rank " + port.rank() + " has reached a working partner"))
                : Optional.empty();
    }

    private boolean isDeadNode(int rank) {
        if (workingNodes.get(rank)) {
            return false;
        }
        List<Transfer> failed = failed(
                        new OfNode(rank),
                        transfer -> isAlongARail(transfer) && (works(transfer.src()) || works(transfer.dst())))
                .toList();
        return failed.stream().map(DeadEnds::betweenNodes).distinct().count() >= PARTNERS_TO_GIVE_UP
                && failed.stream().map(Gap::of).distinct().count() >= PAIRS_TO_GIVE_UP;
    }

    private Optional<String> deadWay(Transfer transfer) {
        boolean bothAlive = isAlive(transfer);
        if (!bothAlive && failed(betweenNodes(transfer), _ -> true).count() >= PAIRS_TO_GIVE_UP) {
            return Optional.of("nothing has passed between these two nodes");
        }
        for (int rail : List.of(transfer.src().rail(), transfer.dst().rail())) {
            if (isClosed(new BetweenRails(new Gap(rail, rail)), this::isAlive)) {
                return Optional.of("nothing has passed along rail " + rail);
            }
        }
        if (isClosed(new BetweenRails(Gap.of(transfer)), this::bothWork)) {
            return Optional.of("nothing has passed between these two rails");
        }
        if (!isAlongARail(transfer) && isClosed(new AcrossAnyRails(), this::bothWork)) {
            return Optional.of("nothing has passed between any two rails");
        }
        boolean allDead = !workingWays.contains(new Everything())
                && failed(new Everything(), _ -> true)
                                .map(DeadEnds::betweenNodes)
                                .distinct()
                                .count()
                        >= PAIRS_TO_GIVE_UP_ON_EVERYTHING;
        return allDead ? Optional.of("nothing has passed between any two nodes") : Optional.empty();
    }

    /** Whether a way never delivered, and failed for several pairs that no one NIC accounts for. */
    private boolean isClosed(Subject way, Predicate<Transfer> counts) {
        if (workingWays.contains(way)) {
            return false;
        }
        List<Transfer> failed = failed(way, counts).toList();
        return failed.size() >= PAIRS_TO_GIVE_UP
                && Stream.of(failed.getFirst().src(), failed.getFirst().dst())
                        .noneMatch(port -> failed.stream()
                                .allMatch(other ->
                                        other.src().equals(port) || other.dst().equals(port)));
    }

    private Stream<Transfer> failed(Subject subject, Predicate<Transfer> counts) {
        return failures.getOrDefault(subject, Set.of()).stream().filter(counts);
    }

    /** Some rails may reach each other and others not, so a NIC that has worked gets the benefit of the doubt. */
    private boolean wouldBeRouted(Transfer transfer, Port port) {
        return isAlongARail(transfer)
                || workingWays.contains(works(port) ? new BetweenRails(Gap.of(transfer)) : new AcrossAnyRails());
    }

    private boolean works(Port port) {
        return workingNics.get(number(port));
    }

    private boolean bothWork(Transfer transfer) {
        return works(transfer.src()) && works(transfer.dst());
    }

    private boolean isAlive(Transfer transfer) {
        return workingNodes.get(transfer.src().rank())
                && workingNodes.get(transfer.dst().rank());
    }

    private static boolean isAlongARail(Transfer transfer) {
        return transfer.src().rail() == transfer.dst().rail();
    }

    private static BetweenNodes betweenNodes(Transfer transfer) {
        Transfer pair = transfer.unordered();
        return new BetweenNodes(pair.src().rank(), pair.dst().rank());
    }

    private static Attempt skipped(long step, @Nullable Side culprit, String why) {
        return Attempt.failed(step, Status.SKIPPED, culprit, "not tried: " + why);
    }
}

package linkproof.simulation;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.schedule.Transfer;
import linkproof.simulation.Cluster.Leaves;
import linkproof.simulation.Planted.Effect;

/** Knows the planted faults, and so what any measurement at all could show of one of them. */
record Oracle(Cluster cluster, List<Planted> faults, Planted fault) {
    /** Whether some transfer along a rail suffers from the fault, and from no other that would hide it. */
    boolean shows() {
        return witnesses().findAny().isPresent();
    }

    /** Whether another part in its place would give every transfer that the fabric can carry the same status. */
    boolean hasATwin() {
        return alternatives(witnesses().findFirst().orElseThrow())
                .anyMatch(twin -> everyTransfer()
                        .allMatch(transfer ->
                                twin.test(transfer) == fault.touches(cluster, transfer) || isHidden(transfer)));
    }

    private Stream<Transfer> witnesses() {
        Stream<Transfer> transfers = fault instanceof Planted.OnPair onPair
                ? Stream.of(onPair.pair())
                : fault.ports(cluster).flatMap(cluster::transfersAlongTheRail);
        return transfers.filter(transfer -> fault.touches(cluster, transfer) && !isHidden(transfer));
    }

    private boolean isHidden(Transfer transfer) {
        return faults.stream()
                .anyMatch(other ->
                        other != fault && other.effect().hides(fault.effect()) && other.touches(cluster, transfer));
    }

    private Stream<Predicate<Transfer>> alternatives(Transfer witness) {
        Stream<Predicate<Transfer>> single = Stream.of(
                        at(witness.src(), Direction.SEND),
                        at(witness.dst(), Direction.RECEIVE),
                        Stream.of(new Planted.OnPair(witness, fault.effect())))
                .<Planted>flatMap(parts -> parts)
                .filter(part -> !part.equals(fault))
                .map(part -> transfer -> part.touches(cluster, transfer));
        Predicate<Transfer> spine = transfer -> cluster.leaf(transfer.src()) != cluster.leaf(transfer.dst());
        Planted rail = new Planted.OnRail(witness.src().rail(), fault.effect());
        Predicate<Transfer> onRail = transfer -> rail.touches(cluster, transfer);
        // One rail's share of a leaf, or of the spine, is a part too.
        return Stream.concat(
                Stream.concat(single, Stream.of(spine)).flatMap(part -> Stream.of(part, part.and(onRail))),
                Stream.of(_ -> true));
    }

    private Stream<Planted> at(Port port, Direction direction) {
        Effect effect = fault.effect();
        Stream<Planted> leaves = Stream.of(true, false)
                .filter(_ -> cluster.leaves() != Leaves.UNKNOWN)
                .map(uplink -> new Planted.OnLeaf(cluster.leaf(port), uplink, effect));
        return Stream.concat(
                leaves,
                Stream.of(
                        new Planted.OnNic(port, direction, effect),
                        new Planted.OnNic(port, Direction.BOTH, effect),
                        new Planted.OnNode(port.rank(), effect),
                        new Planted.OnRail(port.rail(), effect)));
    }

    private Stream<Transfer> everyTransfer() {
        return cluster.ports()
                .flatMap(src -> cluster.ports()
                        .filter(dst ->
                                dst.rank() != src.rank() && (dst.rail() == src.rail() || !cluster.isolatedRails()))
                        .map(dst -> new Transfer(src, dst)));
    }
}

package linkproof.simulation;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.schedule.Transfer;
import linkproof.simulation.Cluster.Leaves;
import linkproof.simulation.Planted.Effect;

/** Draws the campaign's runs: first the kinds of fault, all equally likely, then a cluster that can have them. */
final class Draw {
    static final int MOST_NODES_UNDER_NICP2P = 32;

    private static final int FEWEST_NODES = 3;
    private static final int FEWEST_NODES_ON_TWO_LEAVES = 4;

    private final SplittableRandom random;
    private final int mostNodes;

    enum Sort {
        NIC,
        NODE,
        PAIR,
        RAIL,
        SWITCH,
        UPLINK,
        CROSSED;

        static Sort of(Planted fault) {
            return switch (fault) {
                case Planted.OnNic _ -> NIC;
                case Planted.OnNode _ -> NODE;
                case Planted.OnPair _ -> PAIR;
                case Planted.OnRail _ -> RAIL;
                case Planted.OnLeaf leaf -> leaf.uplink() ? UPLINK : SWITCH;
                case Planted.Crossed _ -> CROSSED;
            };
        }
    }

    Draw(int seed, int mostNodes) {
        this.random = new SplittableRandom(seed);
        this.mostNodes = mostNodes;
    }

    Simulation healthy() {
        boolean everyPair = pick(List.of(Sort.values())) == Sort.PAIR;
        return simulation(cluster(List.of(), everyPair), everyPair);
    }

    Simulation faulty() {
        List<Sort> sorts = sorts().limit(1 + random.nextInt(3)).toList();
        return faulty(sorts, () -> cluster(sorts, sorts.contains(Sort.PAIR)));
    }

    /** Three faults for bringup, on the largest cluster with 8 NICs a node. */
    Simulation faultyAtFullSize() {
        List<Sort> sorts = sorts().filter(sort -> sort != Sort.PAIR).limit(3).toList();
        return faulty(sorts, () -> wired(Cluster.of(mostNodes, 8), sorts));
    }

    private Stream<Sort> sorts() {
        return Stream.generate(() -> pick(List.of(Sort.values())));
    }

    /** Keeps the kinds, and draws the rest again, until no fault lies wholly in the shadow of the others. */
    private Simulation faulty(List<Sort> sorts, Supplier<Cluster> clusters) {
        while (true) {
            Cluster cluster = clusters.get();
            List<Planted> faults =
                    sorts.stream().map(sort -> plant(sort, cluster)).toList();
            if (faults.stream().allMatch(fault -> new Oracle(cluster, faults, fault).shows())) {
                return simulation(cluster, sorts.contains(Sort.PAIR)).with(faults.toArray(Planted[]::new));
            }
        }
    }

    private Simulation simulation(Cluster cluster, boolean everyPair) {
        if (!everyPair) {
            return new Simulation("bringup", cluster);
        }
        return new Simulation("nicp2p", cluster)
                .flag("tolerance", "10%")
                .flag("parallel", random.nextBoolean())
                .flag("pairs", cluster.isolatedRails() ? "rail" : "all");
    }

    private Cluster cluster(List<Sort> sorts, boolean everyPair) {
        int fewest = needLeaves(sorts) ? FEWEST_NODES_ON_TWO_LEAVES : FEWEST_NODES;
        int nodes = logUniform(fewest, everyPair ? Math.min(mostNodes, MOST_NODES_UNDER_NICP2P) : mostNodes);
        return wired(Cluster.of(nodes, pick(List.of(2, 4, 8))), sorts);
    }

    private Cluster wired(Cluster bare, List<Sort> sorts) {
        Cluster cluster = bare;
        if (needLeaves(sorts) || (bare.nodes() >= FEWEST_NODES_ON_TWO_LEAVES && random.nextBoolean())) {
            cluster = bare.withLeaves(
                    pick(List.of(Leaves.BY_HOST, Leaves.BY_RAIL)), logUniform(2, Math.min(32, bare.nodes() / 2)));
        }
        return sorts.contains(Sort.CROSSED) || random.nextInt(4) == 0 ? cluster.withIsolatedRails() : cluster;
    }

    private static boolean needLeaves(List<Sort> sorts) {
        return sorts.contains(Sort.SWITCH) || sorts.contains(Sort.UPLINK);
    }

    private Planted plant(Sort sort, Cluster cluster) {
        Port port = new Port(random.nextInt(cluster.nodes()), random.nextInt(cluster.rails()));
        Effect effect = effect(sort);
        return switch (sort) {
            case NIC ->
                new Planted.OnNic(
                        port, effect.equals(Effect.DEAD) ? Direction.BOTH : pick(List.of(Direction.values())), effect);
            case NODE -> new Planted.OnNode(port.rank(), effect);
            case PAIR -> {
                int rail = cluster.isolatedRails() ? port.rail() : random.nextInt(cluster.rails());
                yield new Planted.OnPair(
                        new Transfer(port, new Port(other(port.rank(), cluster.nodes()), rail)), effect);
            }
            case RAIL -> new Planted.OnRail(port.rail(), effect);
            case SWITCH, UPLINK -> new Planted.OnLeaf(cluster.leaf(port), sort == Sort.UPLINK, effect);
            case CROSSED -> new Planted.Crossed(port.rank(), port.rail(), other(port.rail(), cluster.rails()));
        };
    }

    /** The network's own checksums turn what a switch corrupts into loss, so only hosts corrupt. */
    private Effect effect(Sort sort) {
        double lot = random.nextDouble();
        if (lot < 0.25) {
            return Effect.DEAD;
        }
        boolean onHosts = sort == Sort.NIC || sort == Sort.NODE || sort == Sort.PAIR;
        return onHosts && lot < 0.4 ? Effect.CORRUPT : Effect.slow(random.nextDouble(0.2, 0.75));
    }

    private int logUniform(int least, int most) {
        return Math.min(most, (int) Math.exp(random.nextDouble(Math.log(least), Math.log(most + 1.0))));
    }

    private int other(int taken, int count) {
        return (taken + 1 + random.nextInt(count - 1)) % count;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

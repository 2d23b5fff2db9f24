package linkproof.simulation;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.schedule.Transfer;

/** A fault put into the simulated fabric: which transfers it touches, and what a finding must say to have found it. */
sealed interface Planted {
    /** What a fault does to a transfer. A share of 0 delivers nothing. */
    record Effect(double share, boolean corrupts) {
        static final Effect DEAD = new Effect(0, false);
        static final Effect CORRUPT = new Effect(1, true);

        static Effect slow(double share) {
            return new Effect(share, false);
        }

        String cause() {
            return corrupts ? "corrupt" : share == 0 ? "unreachable" : "slow";
        }

        /** Whether a transfer with both effects shows nothing of the other. */
        boolean hides(Effect other) {
            return share == 0 || (corrupts && other.share > 0) || cause().equals(other.cause());
        }
    }

    Effect effect();

    boolean touches(Cluster cluster, Transfer transfer);

    /** The NICs at which its transfers begin or end. */
    Stream<Port> ports(Cluster cluster);

    /** Whether a finding has the right kind, part and direction. */
    boolean isNamedBy(Finding finding);

    boolean isSuspectedBy(Finding finding);

    default boolean hasCauseOf(Finding finding) {
        return finding.cause().equals(effect().cause());
    }

    private static boolean at(Transfer transfer, Direction direction, Predicate<Port> part) {
        return (direction != Direction.RECEIVE && part.test(transfer.src()))
                || (direction != Direction.SEND && part.test(transfer.dst()));
    }

    private static boolean holds(Suspect suspect, Port port) {
        return suspect.rank() == port.rank()
                && (suspect.nic() == null || suspect.nic().equals(Cluster.nicName(port.rail())));
    }

    record OnNic(Port port, Direction direction, Effect effect) implements Planted {
        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            return at(transfer, direction, port::equals);
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return Stream.of(port);
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            return finding.kind() == Kind.NIC
                    && Cluster.host(port.rank()).equals(finding.host())
                    && Cluster.nicName(port.rail()).equals(finding.nic())
                    && finding.direction() == direction;
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return finding.suspects().stream().anyMatch(suspect -> holds(suspect, port));
        }
    }

    record OnNode(int rank, Effect effect) implements Planted {
        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            return at(transfer, Direction.BOTH, port -> port.rank() == rank);
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return cluster.ports().filter(port -> port.rank() == rank);
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            return finding.kind() == Kind.NODE
                    && Cluster.host(rank).equals(finding.host())
                    && finding.direction() == Direction.BOTH;
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return finding.suspects().stream().anyMatch(suspect -> suspect.rank() == rank && suspect.nic() == null);
        }
    }

    /** A pair that is blocked fails both ways; any other effect is one-way. */
    record OnPair(Transfer pair, Effect effect) implements Planted {
        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            return transfer.equals(pair) || (effect.equals(Effect.DEAD) && transfer.equals(pair.reversed()));
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return Stream.of(pair.src());
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            if (finding.kind() != Kind.PAIR || effect.equals(Effect.DEAD) != (finding.direction() == Direction.BOTH)) {
                return false;
            }
            Transfer named = new Transfer(finding.src().port(), finding.dst().port());
            return named.equals(pair) || (effect.equals(Effect.DEAD) && named.equals(pair.reversed()));
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return false;
        }
    }

    record OnRail(int rail, Effect effect) implements Planted {
        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            return at(transfer, Direction.BOTH, port -> port.rail() == rail);
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return cluster.ports().filter(port -> port.rail() == rail);
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            return finding.kind() == Kind.RAIL
                    && Objects.equals(finding.rail(), rail)
                    && finding.direction() == Direction.BOTH;
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return finding.suspectRails().contains(rail);
        }
    }

    /** A whole leaf switch, or only its way to the other leaves. */
    record OnLeaf(int leaf, boolean uplink, Effect effect) implements Planted {
        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            boolean from = cluster.leaf(transfer.src()) == leaf;
            boolean to = cluster.leaf(transfer.dst()) == leaf;
            return uplink ? from != to : from || to;
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return cluster.ports().filter(port -> cluster.leaf(port) == leaf);
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            return finding.kind() == Kind.SWITCH
                    && Cluster.leafName(leaf).equals(finding.switchName())
                    && "uplink".equals(finding.switchPort()) == uplink
                    && finding.direction() == Direction.BOTH;
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return finding.suspectSwitches().contains(Cluster.leafName(leaf));
        }
    }

    /** Two cables of a node, each in the other's rail. It shows only where rails do not reach each other. */
    record Crossed(int rank, int oneRail, int otherRail) implements Planted {
        @Override
        public Effect effect() {
            return Effect.DEAD;
        }

        Port pluggedAs(Port port) {
            if (port.rank() != rank || !List.of(oneRail, otherRail).contains(port.rail())) {
                return port;
            }
            return new Port(rank, oneRail + otherRail - port.rail());
        }

        @Override
        public boolean touches(Cluster cluster, Transfer transfer) {
            return at(transfer, Direction.BOTH, port -> !pluggedAs(port).equals(port));
        }

        @Override
        public Stream<Port> ports(Cluster cluster) {
            return Stream.of(new Port(rank, oneRail), new Port(rank, otherRail));
        }

        @Override
        public boolean hasCauseOf(Finding finding) {
            return finding.kind() == Kind.CABLING;
        }

        @Override
        public boolean isNamedBy(Finding finding) {
            return finding.cause().equals("crossed") && Cluster.host(rank).equals(finding.host());
        }

        @Override
        public boolean isSuspectedBy(Finding finding) {
            return finding.suspects().stream().anyMatch(suspect -> suspect.rank() == rank);
        }
    }
}

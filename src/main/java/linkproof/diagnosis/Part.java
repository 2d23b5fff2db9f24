package linkproof.diagnosis;

import linkproof.fabric.Port;
import linkproof.finding.Finding.Kind;

/** Something that can be broken. Of rank, rail and leaf, those that do not narrow it are {@link #ANY}. */
record Part(Scope scope, int rank, int rail, int leaf) {
    static final int ANY = -1;

    /** From the smallest accusation to the largest. */
    enum Scope {
        NIC(Kind.NIC, 0),
        NODE(Kind.NODE, 1),
        UPLINK(Kind.SWITCH, 2),
        SWITCH(Kind.SWITCH, 3),
        /** The uplinks of all the leaves of one rail. */
        RAIL_SPINE(Kind.RAIL, 4),
        RAIL(Kind.RAIL, 5),
        /** The uplinks of all leaves. */
        SPINE(Kind.FABRIC, 6),
        FABRIC(Kind.FABRIC, 7);

        private final Kind kind;
        private final int breadth;

        Scope(Kind kind, int breadth) {
            this.kind = kind;
            this.breadth = breadth;
        }

        Kind kind() {
            return kind;
        }

        boolean isAboveTheLeaves() {
            return this == UPLINK || this == RAIL_SPINE || this == SPINE;
        }

        boolean isOnOneNode() {
            return this == NIC || this == NODE;
        }
    }

    static Part nic(Port port) {
        return new Part(Scope.NIC, port.rank(), port.rail(), ANY);
    }

    static Part node(int rank) {
        return new Part(Scope.NODE, rank, ANY, ANY);
    }

    static Part shared(Scope scope, int rail, int leaf) {
        return new Part(scope, ANY, rail, leaf);
    }

    Port port() {
        return new Port(rank, rail);
    }

    /** Orders parts from small to large. */
    int size() {
        return 2 * scope.breadth + (rail == ANY ? 1 : 0);
    }
}

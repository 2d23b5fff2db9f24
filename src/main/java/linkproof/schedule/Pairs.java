package linkproof.schedule;

import linkproof.Spelling;

/** Which NICs of two nodes meet. */
public enum Pairs {
    /** Each NIC of one with each NIC of the other. */
    ALL,
    /** Only NICs of the same position. */
    RAIL;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

package linkproof.schedule;

import linkproof.Spelling;

/** The ways in which a stage can pair NICs. */
public enum Pattern {
    /** Every node meets every other. */
    TOURNAMENT,
    /** Every node meets a few others, however large the cluster. */
    PARTNERS,
    /** The pairs that the user lists. */
    PAIRS,
    /** Every NIC sends to the next node on its rail. */
    RING,
    /** Every NIC sends to all its peers. */
    ALLTOALL,
    /** All nodes send to one, each in turn. */
    INCAST,
    /** One node sends to all, each in turn. */
    OUTCAST;

    /** Whether a NIC is in several transfers at once, so that the pattern is a load by its nature. */
    public boolean isCollective() {
        return switch (this) {
            case TOURNAMENT, PARTNERS, PAIRS -> false;
            case RING, ALLTOALL, INCAST, OUTCAST -> true;
        };
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

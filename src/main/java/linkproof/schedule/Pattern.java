package linkproof.schedule;

import linkproof.Spelling;

/** The ways in which a stage can pair NICs. */
public enum Pattern {
    /** Every node meets every other. */
    TOURNAMENT,
    /** Every node meets a few others, however large the cluster. */
    PARTNERS,
    /** The pairs that the user lists. */
    PAIRS;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

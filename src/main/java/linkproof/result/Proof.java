package linkproof.result;

import linkproof.Spelling;

/** What the evidence says about the NICs that the bytes crossed. */
public enum Proof {
    PROVEN,
    /** The counters were unreadable or saturated. */
    UNPROVEN,
    WRONG;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

package linkproof.result;

import linkproof.Spelling;

/** The end or ends of a transfer that a failure was seen to lie with. */
public enum Side {
    SRC,
    DST,
    BOTH;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

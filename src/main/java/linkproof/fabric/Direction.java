package linkproof.fabric;

import linkproof.Spelling;

/** The traffic of a part that a finding is about. */
public enum Direction {
    SEND,
    RECEIVE,
    BOTH;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

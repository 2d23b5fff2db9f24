package linkproof.fabric;

import linkproof.Spelling;

/** A one-sided operation. The source starts a write, and the destination starts a read. */
public enum Operation {
    WRITE,
    READ;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

package linkproof.record;

import linkproof.Spelling;

/** Where a run's time goes. */
public enum Phase {
    START,
    JOIN,
    CONNECT,
    WARM_UP,
    MEASURE,
    CHECK;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

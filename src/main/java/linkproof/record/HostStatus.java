package linkproof.record;

import linkproof.Spelling;

/** What a run says about one host. */
public record HostStatus(String host, Standing status) {
    /** From best to worst. */
    public enum Standing {
        GOOD,
        UNTESTED,
        INCONCLUSIVE,
        BAD;

        @Override
        public String toString() {
            return Spelling.of(this);
        }
    }
}

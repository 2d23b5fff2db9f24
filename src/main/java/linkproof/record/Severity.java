package linkproof.record;

import linkproof.Spelling;

/** Whether a finding fails the run by itself. */
public enum Severity {
    WARN,
    FAIL;

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

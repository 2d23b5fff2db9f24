package linkproof.finding;

import linkproof.Spelling;

/** Whether a finding fails the run by itself. */
public enum Severity {
    WARN,
    FAIL;

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

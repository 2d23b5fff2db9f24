package linkproof.record;

import linkproof.Spelling;

/** The run's answer, and the exit status that carries it. */
public enum Verdict {
    PASS(0),
    FAIL(1),
    INCOMPLETE(3);

    private final int exitStatus;

    Verdict(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    public int exitStatus() {
        return exitStatus;
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

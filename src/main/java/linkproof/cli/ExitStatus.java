package linkproof.cli;

import linkproof.verdict.Verdict;

/** The statuses that do not come from a verdict, and how one outranks another. */
final class ExitStatus {
    static final int OK = 0;
    static final int REFUSED = 2;
    static final int INCOMPLETE = Verdict.INCOMPLETE.exitStatus();

    private ExitStatus() {}

    /** Lost output spoils a pass, but must not hide a failure. */
    static int of(Verdict verdict, boolean outputWritten) {
        return outputWritten || verdict == Verdict.FAIL ? verdict.exitStatus() : INCOMPLETE;
    }
}

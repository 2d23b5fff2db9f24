package linkproof.engine;

import linkproof.result.Reading;

/** One part of a flow, such as its warm-up. No method blocks. Times are {@link System#nanoTime}. */
interface FlowPart {
    /** What a call to {@link #advance} found. */
    enum PollResult {
        NONE,
        SOME,
        DONE
    }

    /** The leg that yields the figure. */
    interface Timed extends FlowPart {
        Reading reading();
    }

    void begin(long now);

    /** Takes in at most one delivery, so that no flow starves another, and posts what is then due. */
    PollResult advance();

    /** The payload that it has delivered. */
    long bytes();
}

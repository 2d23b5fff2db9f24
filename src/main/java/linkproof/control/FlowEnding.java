package linkproof.control;

import linkproof.result.Attempt;

/** What became of a transfer in one step. Each holds the attempt to record if it is not run again. */
sealed interface FlowEnding {
    Attempt attempt();

    record Settled(Attempt attempt) implements FlowEnding {}

    /** An engine at one end failed, perhaps for a reason that has nothing to do with this transfer. */
    record CutShort(Attempt attempt) implements FlowEnding {}

    /** The counters fell short, perhaps because of another transfer. */
    record Doubted(Attempt attempt) implements FlowEnding {}
}

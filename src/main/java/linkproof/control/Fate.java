package linkproof.control;

import linkproof.record.Attempt;

/** What became of a transfer in one step. Each holds the attempt to record if it is not run again. */
sealed interface Fate {
    Attempt attempt();

    record Settled(Attempt attempt) implements Fate {}

    /** An engine at one end failed, perhaps for a reason that has nothing to do with this transfer. */
    record CutShort(Attempt attempt) implements Fate {}

    /** The counters fell short, perhaps because of another transfer. */
    record Doubted(Attempt attempt) implements Fate {}
}

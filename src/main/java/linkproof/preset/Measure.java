package linkproof.preset;

import linkproof.Spelling;
import linkproof.result.Header.StagePlan;

/** What a stage finds out about the pairs of its pattern. */
public enum Measure {
    /** What each pair can carry. A slow reading stands only if a retest confirms it. */
    BANDWIDTH,
    /** Half the round trip of one message at a time. */
    LATENCY,
    /** What the pairs of a step carry together. No retest of a pair alone clears it. */
    LOAD;

    /** That of a stage in a run record. */
    public static Measure of(StagePlan stage) {
        return Settings.recorded(stage.settings()).get(Keys.MEASURE);
    }

    @Override
    public String toString() {
        return Spelling.of(this);
    }
}

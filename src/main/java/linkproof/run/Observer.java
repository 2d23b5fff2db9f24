package linkproof.run;

import linkproof.result.Header;
import linkproof.result.Interval;
import linkproof.result.Result;

/** Hears of a run as it goes, to record it and show its progress. */
public interface Observer {
    /** Called before any traffic, so it may still refuse the run. */
    default void began(Header header) {}

    /** Something that the operator should know now, and not only from the report. */
    default void warning(String message) {}

    /** A series of steps begins: a stage's plan, or a round of its retests. */
    default void series(String name, long steps) {}

    default void stepEnded() {}

    /** A step of a stage that runs for a set time has ended. */
    default void interval(Interval interval) {}

    /** A row is new, or has changed. */
    default void result(Result result) {}
}

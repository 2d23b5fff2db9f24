package linkproof.judge;

import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * What a transfer says of the parts that it crossed, once it has been judged.
 *
 * @param firstStep when it was first tried; {@code step} is that of the attempt that tells
 * @param speed see {@link SpeedScale}; 0 where nothing was measured
 * @param deficit how many tolerances it lies below its reference. Above 1, even a pass does not speak for the speed of its parts
 * @param culprit the end at which its trouble was seen to lie
 * @param probe whether it is outside the plan
 * @param retested whether it is a probe, or was run more than once
 */
public record Observation(
        Transfer transfer,
        long firstStep,
        long step,
        Status status,
        double speed,
        double deficit,
        @Nullable Side culprit,
        boolean probe,
        boolean retested) {

    /** For a row whose speed is not in question. */
    public static Observation of(Result row) {
        return of(
                row,
                Symptom.telling(row).status() == Status.SLOW
                        ? Status.OK
                        : Symptom.telling(row).status(),
                0);
    }

    public static Observation of(Result row, Status status, double deficit) {
        Attempt attempt = Symptom.telling(row);
        return new Observation(
                row.transfer(),
                row.attempts().isEmpty()
                        ? attempt.step()
                        : row.attempts().getFirst().step(),
                attempt.step(),
                status,
                References.isMeasured(attempt) ? References.speed(attempt) : 0,
                deficit,
                attempt.culprit(),
                row.probe(),
                row.probe() || !row.attempts().isEmpty());
    }

    /** For a transfer that is judged by its own past, where the order of the steps says nothing. */
    public static Observation of(Transfer transfer, Status status, @Nullable Side culprit) {
        return new Observation(transfer, 0, 0, status, 0, 0, culprit, false, false);
    }
}

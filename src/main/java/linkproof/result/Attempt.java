package linkproof.result;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One try at a transfer. The figures are set only where the bytes arrived, were right, and were not seen to cross
 * another NIC; {@link Reading} describes them.
 *
 * @param step the run's count of steps when it ran, retests included
 * @param latencyNs half the round trip, in a latency stage
 * @param counters error, loss and congestion counters that rose meanwhile
 * @param culprit the end at which a failure was seen to lie, such as the one whose port is down
 * @param detail why the status is not {@link Status#OK}
 */
public record Attempt(
        long step,
        Status status,
        @Nullable Proof path,
        @Nullable Long bytes,
        @Nullable Double seconds,
        @Nullable Long bytesPerSecond,
        @Nullable Percentiles completionNs,
        @Nullable Percentiles latencyNs,
        @Nullable Long pieceBytes,
        List<CounterRise> counters,
        @Nullable Side culprit,
        @Nullable String detail) {

    /** How far a counter of the NIC at one end rose. */
    public record CounterRise(Side at, String name, long by) {}

    public static Attempt measured(long step, Reading reading, Proof path) {
        return new Attempt(
                step,
                Status.OK,
                path,
                reading.bytes(),
                reading.seconds(),
                reading.bytesPerSecond(),
                reading.completionNs(),
                null,
                reading.pieceBytes(),
                List.of(),
                null,
                null);
    }

    /** A ping-pong, whose reading holds half round trips. It has no bandwidth. */
    public static Attempt pingPonged(long step, Reading reading, Proof path) {
        return new Attempt(
                step,
                Status.OK,
                path,
                reading.bytes(),
                reading.seconds(),
                null,
                null,
                reading.completionNs(),
                null,
                List.of(),
                null,
                null);
    }

    public static Attempt failed(long step, Status status, @Nullable Side culprit, String detail) {
        Proof path = status == Status.WRONG_PATH ? Proof.WRONG : null;
        return new Attempt(step, status, path, null, null, null, null, null, null, List.of(), culprit, detail);
    }

    public Attempt withCounters(List<CounterRise> risen) {
        return new Attempt(
                step,
                status,
                path,
                bytes,
                seconds,
                bytesPerSecond,
                completionNs,
                latencyNs,
                pieceBytes,
                risen,
                culprit,
                detail);
    }

    /** The same figures under another judgement of speed. */
    public Attempt judged(Status judgement, @Nullable String why) {
        return new Attempt(
                step,
                judgement,
                path,
                bytes,
                seconds,
                bytesPerSecond,
                completionNs,
                latencyNs,
                pieceBytes,
                counters,
                culprit,
                why);
    }
}

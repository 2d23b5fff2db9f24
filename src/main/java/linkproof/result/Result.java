package linkproof.result;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.ArrayList;
import java.util.List;
import linkproof.fabric.End;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * One row: a transfer of a stage, and how it went.
 *
 * @param outcome the attempt that stands, which is the latest
 * @param attempts every attempt in order, the latest included; empty where there was only one
 * @param probe true for a transfer outside the plan, made only to tell faults apart
 */
@JsonSerialize(using = ResultWriting.class)
public record Result(
        String stage,
        End src,
        End dst,
        Operation op,
        Transport transport,
        long messageBytes,
        Attempt outcome,
        List<Attempt> attempts,
        boolean probe,
        @Nullable GpuUse gpu) {
    public static final long LARGEST_SMALL_MESSAGE = 64 << 10;

    /** A row in host memory. */
    public Result(
            String stage,
            End src,
            End dst,
            Operation op,
            Transport transport,
            long messageBytes,
            Attempt outcome,
            List<Attempt> attempts,
            boolean probe) {
        this(stage, src, dst, op, transport, messageBytes, outcome, attempts, probe, null);
    }

    /** What makes a row the same row: a later result with this key replaces an earlier one. */
    public record Key(String stage, Transfer transfer, long messageBytes) {}

    public Key key() {
        return new Key(stage, transfer(), messageBytes);
    }

    public Transfer transfer() {
        return new Transfer(src.port(), dst.port());
    }

    public Status status() {
        return outcome.status();
    }

    /** What came of the attempt that stands. */
    public TransferOutcome transferOutcome() {
        return outcome.outcome();
    }

    /** Every attempt in order, even where there was only one. */
    public List<Attempt> history() {
        return attempts.isEmpty() ? List.of(outcome) : attempts;
    }

    public Result retested(Attempt attempt) {
        List<Attempt> all = new ArrayList<>(history());
        all.add(attempt);
        return withHistory(all);
    }

    public Result asProbe(boolean isProbe) {
        return new Result(stage, src, dst, op, transport, messageBytes, outcome, attempts, isProbe, gpu);
    }

    public Result withHistory(List<Attempt> all) {
        List<Attempt> kept = all.size() > 1 ? List.copyOf(all) : List.of();
        return new Result(stage, src, dst, op, transport, messageBytes, all.getLast(), kept, probe, gpu);
    }

    /** Null unless its messages are so small that their number says more than their bytes. */
    public @Nullable Long messagesPerSecond() {
        Long rate = outcome.bytesPerSecond();
        return rate == null || messageBytes > LARGEST_SMALL_MESSAGE ? null : Math.round((double) rate / messageBytes);
    }
}

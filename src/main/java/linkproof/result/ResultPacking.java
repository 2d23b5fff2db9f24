package linkproof.result;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import linkproof.compact.Numbering;
import linkproof.compact.Packer;
import linkproof.compact.Unpacker;
import linkproof.fabric.End;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.result.Attempt.CounterRise;
import org.jspecify.annotations.Nullable;

/** A row as some 40 bytes, with nothing lost. Names and whatever else repeats are held here, once. */
final class ResultPacking {
    private record Kind(
            String stage,
            Operation op,
            Transport transport,
            long messageBytes,
            boolean probe,
            @Nullable GpuUse gpu) {}

    /** @param figures a bit for each that the attempt has */
    private record Ending(
            Status status,
            @Nullable Proof path,
            @Nullable Side culprit,
            @Nullable String detail,
            int figures) {}

    private record Counter(Side at, String name) {}

    private static final int BYTES = 1;
    private static final int SECONDS = 2;
    private static final int WHOLE_NANOSECONDS = 4;
    private static final int RATE = 8;
    private static final int COMPLETION = 16;
    private static final int LATENCY = 32;
    private static final int PIECE = 64;
    private static final int COUNTERS = 128;

    private final Numbering<Kind> kinds = new Numbering<>();
    private final Numbering<End> ends = new Numbering<>();
    private final Numbering<Ending> endings = new Numbering<>();
    private final Numbering<Counter> counters = new Numbering<>();

    void pack(Result row, Packer out) {
        out.whole(kinds.number(
                new Kind(row.stage(), row.op(), row.transport(), row.messageBytes(), row.probe(), row.gpu())));
        out.whole(ends.number(row.src()));
        out.whole(ends.number(row.dst()));
        pack(row.outcome(), out);
        out.whole(row.attempts().size());
        row.attempts().forEach(attempt -> pack(attempt, out));
    }

    Result unpack(Unpacker in) {
        Kind kind = kinds.value(in.whole());
        End src = ends.value(in.whole());
        End dst = ends.value(in.whole());
        Attempt outcome = attempt(in);
        return new Result(
                kind.stage,
                src,
                dst,
                kind.op,
                kind.transport,
                kind.messageBytes,
                outcome,
                list(in, this::attempt),
                kind.probe,
                kind.gpu);
    }

    private void pack(Attempt attempt, Packer out) {
        int figures = figures(attempt);
        out.whole(endings.number(
                new Ending(attempt.status(), attempt.path(), attempt.culprit(), attempt.detail(), figures)));
        out.whole(attempt.step());
        pack(attempt.bytes(), out);
        Double seconds = attempt.seconds();
        if (seconds != null) {
            out.whole((figures & WHOLE_NANOSECONDS) != 0 ? nanos(seconds) : Double.doubleToRawLongBits(seconds));
        }
        if (attempt.bytesPerSecond() != null) {
            out.whole(attempt.bytesPerSecond() ^ usualRate(attempt.bytes(), seconds));
        }
        pack(attempt.completionNs(), out);
        pack(attempt.latencyNs(), out);
        pack(attempt.pieceBytes(), out);
        if (!attempt.counters().isEmpty()) {
            out.whole(attempt.counters().size());
            for (CounterRise rise : attempt.counters()) {
                out.whole(counters.number(new Counter(rise.at(), rise.name())));
                out.whole(rise.by());
            }
        }
    }

    private Attempt attempt(Unpacker in) {
        Ending ending = endings.value(in.whole());
        int figures = ending.figures;
        long step = in.whole();
        Long bytes = (figures & BYTES) == 0 ? null : in.whole();
        Double seconds = (figures & SECONDS) == 0 ? null : seconds(in.whole(), figures);
        return new Attempt(
                step,
                ending.status,
                ending.path,
                bytes,
                seconds,
                (figures & RATE) == 0 ? null : in.whole() ^ usualRate(bytes, seconds),
                (figures & COMPLETION) == 0 ? null : percentiles(in),
                (figures & LATENCY) == 0 ? null : percentiles(in),
                (figures & PIECE) == 0 ? null : in.whole(),
                (figures & COUNTERS) == 0 ? List.of() : list(in, this::rise),
                ending.culprit,
                ending.detail);
    }

    private static int figures(Attempt attempt) {
        Double seconds = attempt.seconds();
        return (attempt.bytes() == null ? 0 : BYTES)
                | (seconds == null ? 0 : SECONDS)
                | (seconds == null || !seconds.equals(nanos(seconds) / 1e9) ? 0 : WHOLE_NANOSECONDS)
                | (attempt.bytesPerSecond() == null ? 0 : RATE)
                | (attempt.completionNs() == null ? 0 : COMPLETION)
                | (attempt.latencyNs() == null ? 0 : LATENCY)
                | (attempt.pieceBytes() == null ? 0 : PIECE)
                | (attempt.counters().isEmpty() ? 0 : COUNTERS);
    }

    private static long nanos(double seconds) {
        return Math.round(seconds * 1e9);
    }

    private static double seconds(long packed, int figures) {
        return (figures & WHOLE_NANOSECONDS) != 0 ? packed / 1e9 : Double.longBitsToDouble(packed);
    }

    /** A rate is stored as its difference from this, which is nearly always none. */
    private static long usualRate(@Nullable Long bytes, @Nullable Double seconds) {
        return bytes == null || seconds == null ? 0 : Math.round(bytes / seconds);
    }

    private static void pack(@Nullable Long figure, Packer out) {
        if (figure != null) {
            out.whole(figure);
        }
    }

    private static void pack(@Nullable Percentiles times, Packer out) {
        if (times != null) {
            out.whole(times.p50());
            out.whole(times.p99() - times.p50());
            out.whole(times.p999() - times.p99());
            out.whole(times.max() - times.p999());
        }
    }

    private static Percentiles percentiles(Unpacker in) {
        long p50 = in.whole();
        long p99 = p50 + in.whole();
        long p999 = p99 + in.whole();
        return new Percentiles(p50, p99, p999, p999 + in.whole());
    }

    private CounterRise rise(Unpacker in) {
        Counter counter = counters.value(in.whole());
        return new CounterRise(counter.at, counter.name, in.whole());
    }

    private static <T> List<T> list(Unpacker in, Function<Unpacker, T> element) {
        int count = in.count();
        if (count == 0) {
            return List.of();
        }
        List<T> elements = new ArrayList<>(count);
        while (elements.size() < count) {
            elements.add(element.apply(in));
        }
        return elements;
    }
}

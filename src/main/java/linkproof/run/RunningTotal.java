package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Percentiles;
import linkproof.result.Proof;
import linkproof.result.Reading;
import linkproof.result.Status;
import org.jspecify.annotations.Nullable;

/** Any number of attempts at one transfer, as at most two: the sum of those that delivered, and a failure that stands. */
final class RunningTotal {
    private long firstStep = -1;
    private @Nullable Reading sum;
    private Proof proof = Proof.PROVEN;
    private final List<CounterRise> counters = new ArrayList<>();
    private @Nullable Attempt failure;

    void add(Attempt attempt) {
        firstStep = firstStep < 0 ? attempt.step() : firstStep;
        attempt.counters().forEach(this::count);
        boolean delivered = attempt.bytes() != null;
        if (delivered) {
            sum = sum == null ? reading(attempt) : plus(sum, reading(attempt));
            proof = attempt.path() == Proof.PROVEN ? proof : Proof.UNPROVEN;
        }
        if (failure == null || failure.status() != Status.CORRUPT) {
            failure = delivered ? null : attempt;
        }
    }

    /** The sum bears the number of the first step, as do the others that ran beside it. */
    List<Attempt> attempts() {
        return Stream.concat(
                        Stream.ofNullable(sum)
                                .map(reading -> Attempt.measured(firstStep, reading, proof)
                                        .withCounters(List.copyOf(counters))),
                        Stream.ofNullable(failure))
                .toList();
    }

    private void count(CounterRise rise) {
        for (int i = 0; i < counters.size(); i++) {
            CounterRise known = counters.get(i);
            if (known.at() == rise.at() && known.name().equals(rise.name())) {
                counters.set(i, new CounterRise(rise.at(), rise.name(), known.by() + rise.by()));
                return;
            }
        }
        counters.add(rise);
    }

    private static Reading reading(Attempt delivered) {
        return new Reading(
                Objects.requireNonNull(delivered.bytes()),
                Objects.requireNonNull(delivered.seconds()),
                Objects.requireNonNull(delivered.completionNs()),
                delivered.pieceBytes());
    }

    /** Percentiles do not add, so each is that of its worst interval. */
    private static Reading plus(Reading one, Reading other) {
        Percentiles a = one.completionNs();
        Percentiles b = other.completionNs();
        return new Reading(
                one.bytes() + other.bytes(),
                one.seconds() + other.seconds(),
                new Percentiles(
                        Math.max(a.p50(), b.p50()),
                        Math.max(a.p99(), b.p99()),
                        Math.max(a.p999(), b.p999()),
                        Math.max(a.max(), b.max())),
                other.pieceBytes());
    }
}

package linkproof.simulation;

import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import linkproof.control.Switchboard.Event;
import linkproof.protocol.Message;

/** What goes wrong in the simulated agents and engines, as against the fabric. None of it is a host's fault. */
interface Glitches {
    Glitches NONE = new Glitches() {};
    Message CRASH = new Message.EngineFailed("the engine exited with status 134");

    /** What the rank answers in place of doing the work, or null. */
    default Message replyInstead(int rank, Message request) {
        return null;
    }

    default Duration delay(int rank) {
        return Duration.ZERO;
    }

    /** How long after a step the rank's counters show it. */
    default Duration counterLag(int rank) {
        return Duration.ZERO;
    }

    /** Is shown each event as the coordinator gets it. */
    default Event heard(Event event) {
        return event;
    }

    /** The rank gives this reply to so many requests of a kind. */
    static Glitches answering(int victim, Class<? extends Message> kind, int times, Message reply) {
        AtomicInteger left = new AtomicInteger(times);
        return new Glitches() {
            @Override
            public Message replyInstead(int rank, Message request) {
                return rank == victim && kind.isInstance(request) && left.getAndDecrement() > 0 ? reply : null;
            }
        };
    }

    /** Crashes, late replies and lagging counters, from a source of chance that nothing else draws on. */
    static Glitches drawn(int seed, int ranks) {
        SplittableRandom random = new SplittableRandom(seed).split();
        double crashChance = random.nextDouble(0.4) / Math.max(ranks, 8);
        AtomicBoolean laggedTooLong = new AtomicBoolean();
        return new Glitches() {
            @Override
            public Message replyInstead(int rank, Message request) {
                boolean ofAStep = request instanceof Message.OfAStep
                        && !(request instanceof Message.StartCounting || request instanceof Message.StopCounting);
                return ofAStep && random.nextDouble() < crashChance ? CRASH : null;
            }

            /** Less than any deadline. */
            @Override
            public Duration delay(int rank) {
                return random.nextInt(20) == 0 ? Duration.ofMillis(random.nextInt(30_000)) : Duration.ZERO;
            }

            /** Only once in a run is it longer than an agent waits, since counters that never show a payload refute it. */
            @Override
            public Duration counterLag(int rank) {
                if (random.nextInt(20 * ranks) == 0 && !laggedTooLong.getAndSet(true)) {
                    return Duration.ofSeconds(5);
                }
                return random.nextInt(10) == 0 ? Duration.ofMillis(random.nextInt(2000)) : Duration.ZERO;
            }
        };
    }
}

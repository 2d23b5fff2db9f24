package linkproof.protocol;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import linkproof.units.Durations;

/** The messages of one channel, for a thread that takes them in turn. */
public final class Inbox {
    /** The channel has ended, or nothing came in time. */
    public static final class Ended extends Exception {
        private Ended(String reason) {
            super(reason);
        }
    }

    private final BlockingQueue<Optional<Message>> arrivals = new LinkedBlockingQueue<>();
    private volatile String reason = "";

    /** Opens the channel. The callbacks hear of each message and of the end at once, even while the taker is busy. */
    public Inbox(Channel channel, Consumer<Message> onArrival, Consumer<String> onEnd) {
        channel.open(
                message -> {
                    onArrival.accept(message);
                    arrivals.add(Optional.of(message));
                },
                why -> {
                    reason = why;
                    arrivals.add(Optional.empty());
                    onEnd.accept(why);
                });
    }

    /** Waits for as long as the peer's heartbeats keep the channel open. */
    public Message take() throws Ended {
        return take(Duration.ofNanos(Long.MAX_VALUE));
    }

    public Message take(Duration timeout) throws Ended {
        try {
            Optional<Message> arrival = arrivals.poll(timeout.toNanos(), TimeUnit.NANOSECONDS);
            if (arrival == null) {
                throw new Ended("did not answer within " + Durations.format(timeout));
            }
            if (arrival.isEmpty()) {
                // The end stays, for whoever asks next.
                arrivals.add(arrival);
                throw new Ended(reason);
            }
            return arrival.get();
        } catch (InterruptedException e) {
            throw new Ended("was no longer awaited");
        }
    }
}

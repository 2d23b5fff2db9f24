package linkproof.control;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReferenceArray;
import linkproof.control.Switchboard.Event;
import linkproof.protocol.Channel;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import org.jspecify.annotations.Nullable;

/** The switchboard of a real run. Launchers plug channels into it from any thread. */
public final class ChannelBoard implements Switchboard, AutoCloseable {
    /** Whether a rank may join. */
    public enum Vacancy {
        FREE,
        TAKEN,
        /** The run has gone on without it. */
        GIVEN_UP
    }

    private final AtomicReferenceArray<@Nullable Channel> channels;
    private final Duration heartbeatTimeout;
    private final BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    private final BitSet claimed = new BitSet();
    private final BitSet dropped = new BitSet();
    private volatile List<String> hostNames = List.of();
    private volatile @Nullable Duration joinPatience;
    private volatile List<String> passedOver = List.of();

    public ChannelBoard(int ranks, Duration heartbeatTimeout) {
        channels = new AtomicReferenceArray<>(ranks);
        this.heartbeatTimeout = heartbeatTimeout;
    }

    /** Takes a rank's seat if it is free, and returns how the seat was found. */
    public synchronized Vacancy claim(int rank) {
        Vacancy seat = dropped.get(rank) ? Vacancy.GIVEN_UP : claimed.get(rank) ? Vacancy.TAKEN : Vacancy.FREE;
        claimed.set(rank);
        return seat;
    }

    /** Opens a rank's channel, which this then owns. */
    public synchronized void plug(int rank, Channel channel) {
        claimed.set(rank);
        channels.set(rank, channel);
        channel.endAfterSilence(heartbeatTimeout);
        AtomicBoolean spoke = new AtomicBoolean();
        channel.open(
                message -> {
                    spoke.set(true);
                    post(new Event.Received(rank, message));
                },
                how -> {
                    // A node that can still close a connection, on which no agent has yet spoken, is up.
                    boolean failedToStart = !spoke.get() && how.equals(Channel.HUNG_UP);
                    post(
                            channel.fellSilent()
                                    ? new Event.FellSilent(rank, how)
                                    : new Event.Closed(
                                            rank,
                                            how,
                                            channel.incident()
                                                    .orElse(failedToStart ? IncidentKind.NOT_STARTED : null)));
                });
        if (dropped.get(rank)) {
            channel.close();
        }
    }

    /** Gives the nodes' names, by rank. */
    public void name(List<String> names) {
        hostNames = names;
    }

    public void passOver(List<String> hosts) {
        passedOver = hosts;
    }

    @Override
    public List<String> passedOver() {
        return passedOver;
    }

    /** For a launcher that starts ranks in turns, and itself reports each one that is late. */
    public void extendJoin(Duration patience) {
        joinPatience = patience;
    }

    @Override
    public Optional<String> hostName(int rank) {
        return rank < hostNames.size() ? Optional.of(hostNames.get(rank)) : Optional.empty();
    }

    @Override
    public Duration joinPatience(Duration timeout) {
        return Objects.requireNonNullElse(joinPatience, timeout);
    }

    public void post(Event event) {
        events.add(event);
    }

    @Override
    public int ranks() {
        return channels.length();
    }

    @Override
    public boolean send(int rank, Message message) {
        Channel channel = channels.get(rank);
        if (channel != null) {
            channel.send(message);
        }
        return channel != null;
    }

    @Override
    public Optional<Event> receive(Duration timeout) {
        try {
            return Optional.ofNullable(events.poll(timeout.toNanos(), TimeUnit.NANOSECONDS));
        } catch (InterruptedException e) {
            return Optional.of(new Event.Interrupted());
        }
    }

    @Override
    public synchronized void drop(int rank) {
        dropped.set(rank);
        Channel channel = channels.get(rank);
        if (channel != null) {
            channel.close();
        }
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Duration uptime() {
        return Duration.ofMillis(ManagementFactory.getRuntimeMXBean().getUptime());
    }

    @Override
    public void close() {
        for (int rank = 0; rank < ranks(); rank++) {
            drop(rank);
        }
    }
}

package linkproof.control;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import org.jspecify.annotations.Nullable;

/** All that the coordinator knows of the world: a line to each rank, and a clock. Tests put a simulated fabric here. */
public interface Switchboard {
    /** Something that the coordinator must hear of. */
    sealed interface Event {
        record Received(int rank, Message message) implements Event {}

        /**
         * The rank died or hung up.
         *
         * @param how completes a sentence that begins with its name
         * @param incident set where the cause is known not to be its node
         */
        record Closed(int rank, String how, @Nullable IncidentKind incident) implements Event {}

        /** The rank's heartbeats have ceased. */
        record FellSilent(int rank, String how) implements Event {}

        /** The ranks were started wrongly, as when one was started twice. */
        record Misstarted(String why) implements Event {}

        /** The operator has asked for the run to stop. */
        record Interrupted() implements Event {}
    }

    int ranks();

    /** What the operator or the launcher calls a rank's node. It stands in place of the node's own name. */
    default Optional<String> hostName(int rank) {
        return Optional.empty();
    }

    /** The hosts that were listed, and on which no rank is started because the user left them out. */
    default List<String> passedOver() {
        return List.of();
    }

    /** How long to wait for all ranks to join, given how long each one has. */
    default Duration joinPatience(Duration timeout) {
        return timeout;
    }

    /** Never blocks. Returns false if the rank has not joined. */
    boolean send(int rank, Message message);

    /** The next event, or nothing once the timeout has passed. */
    Optional<Event> receive(Duration timeout);

    /** Cuts a rank off for good, whether or not it has joined. */
    void drop(int rank);

    long nanoTime();

    /** How long the coordinator's process has been running. */
    default Duration uptime() {
        return Duration.ZERO;
    }
}

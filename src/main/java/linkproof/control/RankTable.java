package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import linkproof.Refusal;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Dismiss;
import linkproof.protocol.Message.NicFailed;
import linkproof.units.Durations;

/** The ranks as they now stand, and the one place where the coordinator waits for them. */
final class RankTable {
    /** Ctrl-C and a launcher's cancel reach all processes at once. A rank that dies first must not be blamed. */
    private static final Duration INTERRUPT_GRACE = Duration.ofSeconds(2);

    private static final Duration FAREWELL_DEADLINE = Duration.ofSeconds(5);

    private final Switchboard board;
    private final List<Node> nodes = new ArrayList<>();
    private final Set<Integer> leaving = new HashSet<>();
    private boolean measuring;
    private boolean mayLoseRanks;

    RankTable(Switchboard board) {
        this.board = board;
        for (int rank = 0; rank < board.ranks(); rank++) {
            nodes.add(Node.of(rank, "rank" + rank, List.of()));
        }
    }

    List<Node> nodes() {
        return List.copyOf(nodes);
    }

    long nanoTime() {
        return board.nanoTime();
    }

    Duration joinPatience(Duration timeout) {
        return board.joinPatience(timeout);
    }

    int size() {
        return nodes.size();
    }

    Node node(int rank) {
        return nodes.get(rank);
    }

    Nic nic(Port port) {
        return nodes.get(port.rank()).nics().get(port.rail());
    }

    End end(Port port) {
        return End.of(nodes.get(port.rank()), port.rail());
    }

    boolean isLost(int rank) {
        return nodes.get(rank).lost() != null;
    }

    boolean isInService(Port port) {
        return !isLost(port.rank()) && nic(port).isUp();
    }

    List<Integer> liveRanks() {
        return IntStream.range(0, nodes.size())
                .filter(rank -> !isLost(rank))
                .boxed()
                .toList();
    }

    void update(Node node) {
        nodes.set(node.rank(), board.hostName(node.rank()).map(node::named).orElse(node));
    }

    void allowMissing(boolean allowed) {
        mayLoseRanks = allowed;
    }

    /** Whether the run goes on without a rank that cannot take part. */
    boolean mayLoseRanks() {
        return mayLoseRanks;
    }

    /** From now on a rank that was started wrongly is turned away, and no longer stops the run. */
    void beginMeasuring() {
        measuring = true;
    }

    void lose(int rank, String how) {
        if (!isLost(rank)) {
            update(node(rank).lostBecause(how));
            board.drop(rank);
        }
    }

    /** Sends each live rank of these its request, and returns the replies of those that are still live. */
    Map<Integer, Message> ask(Collection<Integer> ranks, IntFunction<Message> request, Duration patience) {
        List<Integer> live = ranks.stream().filter(rank -> !isLost(rank)).toList();
        for (int rank : live) {
            board.send(rank, request.apply(rank));
        }
        return await(live, patience, "did not answer within " + Durations.format(patience));
    }

    /** Waits for a message from each of these ranks, and returns them as they came. One that sends none in time is lost. */
    Map<Integer, Message> await(Collection<Integer> ranks, Duration patience, String silence) {
        Map<Integer, Message> replies = new LinkedHashMap<>();
        Set<Integer> awaited = new HashSet<>(ranks);
        long deadline = board.nanoTime() + patience.toNanos();
        long graceEnds = board.nanoTime();
        while (!awaited.isEmpty() || graceEnds - board.nanoTime() > 0) {
            long until = awaited.isEmpty() ? graceEnds : deadline;
            Optional<Event> event = board.receive(Duration.ofNanos(Math.max(0, until - board.nanoTime())));
            if (event.isEmpty()) {
                awaited.forEach(rank -> lose(rank, silence));
                break;
            }
            if (handle(event.get(), awaited, replies)) {
                graceEnds = board.nanoTime() + INTERRUPT_GRACE.toNanos();
            }
        }
        replies.keySet().removeIf(this::isLost);
        return replies;
    }

    /** Lets time pass, and notices what happens to the ranks meanwhile. */
    void idle(Duration time) {
        long deadline = board.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = deadline - board.nanoTime()) {
            board.receive(Duration.ofNanos(left))
                    .ifPresent(event -> handle(event, new HashSet<>(), new LinkedHashMap<>()));
        }
    }

    /** Tells each rank that has not yet been told that the run is over. */
    void dismiss(Dismiss dismissal) {
        for (int rank : liveRanks()) {
            if (!leaving.contains(rank) && board.send(rank, dismissal)) {
                leaving.add(rank);
            }
        }
    }

    /** Gives the dismissed ranks a moment to end their engines and hang up. */
    void awaitFarewells() {
        long deadline = board.nanoTime() + FAREWELL_DEADLINE.toNanos();
        while (!leaving.isEmpty() && deadline - board.nanoTime() > 0) {
            if (board.receive(Duration.ofNanos(deadline - board.nanoTime())).orElse(null)
                    instanceof Event.Closed(int rank, String _)) {
                leaving.remove(rank);
            }
        }
    }

    /** Returns whether the event cost a rank. */
    private boolean handle(Event event, Set<Integer> awaited, Map<Integer, Message> replies) {
        switch (event) {
            case Event.Received(int rank, NicFailed(int rail, Nic nic)) -> {
                List<Nic> nics = new ArrayList<>(node(rank).nics());
                nics.set(rail, nic);
                update(node(rank).withNics(nics));
            }
            case Event.Received(int rank, Message reply) -> {
                if (awaited.remove(rank)) {
                    replies.put(rank, reply);
                }
            }
            case Event.Closed(int rank, String how) -> {
                boolean wasLive = !isLost(rank);
                lose(rank, how);
                awaited.remove(rank);
                return wasLive;
            }
            case Event.Misstarted(String why) -> {
                if (!measuring) {
                    throw new Refusal(why);
                }
            }
            case Event.Interrupted() -> throw new Interruption();
        }
        return false;
    }
}

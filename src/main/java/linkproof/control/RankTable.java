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
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import linkproof.Refusal;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Dismiss;
import linkproof.protocol.Message.EngineDied;
import linkproof.protocol.Message.Logged;
import linkproof.protocol.Message.NicFailed;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Signalled;
import linkproof.units.Durations;
import org.jspecify.annotations.Nullable;

/** The ranks as they now stand, and the one place where the coordinator waits for them. */
final class RankTable {
    /** Ctrl-C and a launcher's cancel reach one process after another. Those that go first must not cost rows. */
    private static final Duration INTERRUPT_GRACE = Duration.ofSeconds(2);

    private static final Duration FAREWELL_DEADLINE = Duration.ofSeconds(5);

    /** Of the time that a deadline leaves, the most that the ranks get to join, and for any one part of their start. */
    private static final double SHARE_OF_THE_JOIN = 0.4;

    private static final double SHARE_OF_A_START = 0.7;

    final RunLog log;
    final Incidents incidents;

    private final Switchboard board;
    private final List<Node> nodes = new ArrayList<>();
    private final Set<Integer> leaving = new HashSet<>();

    /** Ranks that a signal has stopped. They drop out unless the whole run turns out to be interrupted. */
    private final Set<Integer> signalled = new TreeSet<>();

    private final Set<Integer> atFault = new HashSet<>();

    /** Ranks that are left out, and only wait to be dismissed. */
    private final Set<Integer> idle = new HashSet<>();

    private Optional<Deadline> deadline = Optional.empty();
    private boolean measuring;
    private boolean mayLoseRanks;

    RankTable(Switchboard board, RunLog log) {
        this.board = board;
        this.log = log;
        incidents = new Incidents(log);
        for (int rank = 0; rank < board.ranks(); rank++) {
            nodes.add(Node.standingInFor(rank));
        }
    }

    void limit(Duration whole, boolean hastyHeartbeats) {
        deadline = Optional.of(new Deadline(board, whole, hastyHeartbeats));
    }

    Optional<Duration> timeLeft() {
        return deadline.map(Deadline::left);
    }

    /** The nodes under the launcher's names, if it has any for them before they join. */
    Optional<List<Node>> namedInAdvance() {
        nodes().forEach(this::update);
        return board.hostName(0).map(_ -> nodes());
    }

    List<String> passedOver() {
        return board.passedOver();
    }

    void leaveOut(int rank) {
        if (!isLost(rank)) {
            idle.add(rank);
        }
        update(node(rank).leftOutOfTheRun());
    }

    List<Node> nodes() {
        return List.copyOf(nodes);
    }

    long nanoTime() {
        return board.nanoTime();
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

    boolean isNodeLost(int rank) {
        return atFault.contains(rank);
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

    /** Goes on without a rank that cannot take part, through no fault of its node. */
    void dropOut(int rank, Refused refusal) {
        if (!isLost(rank)) {
            cutOff(rank, "dropped out: " + refusal.why().replaceFirst("\\.$", ""));
            incidents.addFinal(node(rank), refusal.kind(), refusal.why());
        }
    }

    /** Sends each live rank of these its request, and returns the replies. */
    Map<Integer, Message> ask(Collection<Integer> ranks, IntFunction<Message> request, Duration patience) {
        return replies(send(ranks, request), patience);
    }

    /** Returns the live ranks of these. The next wait must be for their {@link #replies}. */
    List<Integer> send(Collection<Integer> ranks, IntFunction<Message> request) {
        List<Integer> live = ranks.stream().filter(rank -> !isLost(rank)).toList();
        for (int rank : live) {
            board.send(rank, request.apply(rank));
        }
        return live;
    }

    Map<Integer, Message> replies(List<Integer> live, Duration patience) {
        return await(live, patience, patience, measuring ? 1 : SHARE_OF_A_START, "did not answer");
    }

    /** Waits for each live rank's first message. */
    Map<Integer, Message> greetings(Duration timeout) {
        return await(liveRanks(), board.joinPatience(timeout), timeout, SHARE_OF_THE_JOIN, "did not join");
    }

    /**
     * Waits for a message from each of these ranks, and returns them as they came. One that sends none in time is lost.
     * What a rank said stands, even if it has been lost since.
     */
    private Map<Integer, Message> await(
            Collection<Integer> ranks, Duration patience, Duration stated, double shareOfTheTimeLeft, String silence) {
        Optional<Duration> allowed = timeLeft()
                .map(left -> Duration.ofNanos(Math.round(left.toNanos() * shareOfTheTimeLeft)))
                .filter(time -> shareOfTheTimeLeft < 1 && time.compareTo(patience) < 0);
        // The patience with an answer is made of heartbeat timeouts.
        boolean hasty = shareOfTheTimeLeft > SHARE_OF_THE_JOIN && isHasty();
        IntConsumer giveUp = rank -> allowed.ifPresentOrElse(
                time -> lose(
                        rank,
                        silence + " in the " + Durations.format(time) + " that the deadline left for it",
                        IncidentKind.TOO_LATE),
                () -> lose(
                        rank, silence + " within " + Durations.format(stated), hasty ? IncidentKind.TOO_LATE : null));
        return await(new HashSet<>(ranks), allowed.orElse(patience), giveUp, Duration.ZERO);
    }

    /** Lets time pass, and notices what happens to the ranks meanwhile. */
    void idle(Duration time) {
        var _ = await(new HashSet<>(), Duration.ZERO, _ -> {}, time);
    }

    private Map<Integer, Message> await(Set<Integer> awaited, Duration patience, IntConsumer giveUp, Duration atLeast) {
        Map<Integer, Message> replies = new LinkedHashMap<>();
        long latestEnd = board.nanoTime() + patience.toNanos();
        long earliestEnd = board.nanoTime() + atLeast.toNanos();
        while (!awaited.isEmpty() || earliestEnd - board.nanoTime() > 0) {
            deadline.ifPresent(Deadline::requireTime);
            long wait = Math.max(0, (awaited.isEmpty() ? earliestEnd : latestEnd) - board.nanoTime());
            Optional<Event> event = board.receive(Duration.ofNanos(
                    Math.min(wait, timeLeft().map(Duration::toNanos).orElse(wait))));
            if (event.isEmpty()) {
                deadline.ifPresent(Deadline::requireTime);
                awaited.forEach(giveUp::accept);
                break;
            }
            if (handle(event.get(), awaited, replies)) {
                earliestEnd = board.nanoTime() + Math.max(earliestEnd - board.nanoTime(), INTERRUPT_GRACE.toNanos());
            }
        }
        signalled.forEach(rank -> dropOut(rank, new Refused(IncidentKind.INTERRUPTED, "A signal stopped it.")));
        signalled.clear();
        return replies;
    }

    /** Tells each rank that has not yet been told that the run is over. */
    void dismiss(Dismiss dismissal) {
        for (int rank = 0; rank < size(); rank++) {
            if ((!isLost(rank) || idle.contains(rank))
                    && !leaving.contains(rank)
                    && !signalled.contains(rank)
                    && board.send(rank, dismissal)) {
                leaving.add(rank);
            }
        }
    }

    /** Gives the dismissed ranks a moment to end their engines and hang up. */
    void awaitFarewells() {
        long end = board.nanoTime() + FAREWELL_DEADLINE.toNanos();
        while (!leaving.isEmpty() && end - board.nanoTime() > 0) {
            switch (board.receive(Duration.ofNanos(end - board.nanoTime())).orElse(null)) {
                case Event.Closed closed -> leaving.remove(closed.rank());
                case Event.FellSilent silent -> leaving.remove(silent.rank());
                case Event.Received(int rank, Logged(String text)) -> log.note(node(rank), text);
                case null, default -> {}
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
                log.note(node(rank), nic.name() + " is " + nic.state() + ": " + nic.problem());
            }
            case Event.Received(int rank, Logged(String text)) -> log.note(node(rank), text);
            case Event.Received(int rank, EngineDied(IncidentKind kind, String how)) -> {
                if (!signalled.contains(rank)) {
                    incidents.add(node(rank), kind, Character.toUpperCase(how.charAt(0)) + how.substring(1));
                }
            }
            case Event.Received(int rank, Signalled()) -> {
                log.note(node(rank), "Received a signal to stop.");
                if (!measuring && !mayLoseRanks) {
                    throw new Interruption();
                }
                board.drop(rank);
                awaited.remove(rank);
                return signalled.add(rank);
            }
            case Event.Received(int rank, Message reply) -> {
                if (awaited.remove(rank)) {
                    replies.put(rank, reply);
                }
            }
            case Event.Closed(int rank, String how, IncidentKind incident) -> {
                return gone(rank, how, incident, awaited);
            }
            case Event.FellSilent(int rank, String how) -> {
                return gone(rank, how, isHasty() ? IncidentKind.TOO_LATE : null, awaited);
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

    private boolean gone(int rank, String how, @Nullable IncidentKind incident, Set<Integer> awaited) {
        awaited.remove(rank);
        idle.remove(rank);
        return !signalled.contains(rank) && lose(rank, how, incident);
    }

    private boolean isHasty() {
        return deadline.filter(Deadline::isHasty).isPresent();
    }

    /** Returns whether the rank was still live. With no incident to account for it, its node is at fault. */
    private boolean lose(int rank, String how, @Nullable IncidentKind incident) {
        if (isLost(rank)) {
            return false;
        }
        cutOff(rank, how);
        if (incident == null) {
            atFault.add(rank);
            log.problem(node(rank), "Lost: it " + how + ".");
        } else {
            String when = incident == IncidentKind.COORDINATOR_PAUSED ? " while the coordinator was stopped" : "";
            incidents.addFinal(node(rank), incident, "It " + how + when);
        }
        return true;
    }

    private void cutOff(int rank, String how) {
        update(node(rank).lostBecause(how));
        board.drop(rank);
    }
}

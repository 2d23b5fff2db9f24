package linkproof.launch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import linkproof.control.Agent;
import linkproof.control.ChannelBoard;
import linkproof.control.Switchboard.Event;
import linkproof.launch.Handshake.Admission;
import linkproof.launch.Handshake.Claim;
import linkproof.protocol.Channel;

/** Rank 0: it coordinates, admits the other ranks at the control port, and runs its own agent on a thread. */
final class RankZero implements Launch.Coordinating {
    /** Room in the lobby besides a place for each rank. */
    private static final int SPARE_PLACES = 256;

    private static final Duration HANDSHAKE_DEADLINE = Duration.ofSeconds(10);

    private final ControlPort port;
    private final Handshake handshake;
    private final int ranks;
    private final List<String> hostNames;
    private final boolean tokenFromHome;
    private final Lobby lobby;
    private final AtomicInteger wrongTokens = new AtomicInteger();
    private volatile boolean anyProved;

    RankZero(ControlPort port, Handshake handshake, int ranks, List<String> hostNames, boolean tokenFromHome) {
        this.port = port;
        this.handshake = handshake;
        this.ranks = ranks;
        this.hostNames = hostNames;
        this.tokenFromHome = tokenFromHome;
        lobby = new Lobby(ranks + SPARE_PLACES, HANDSHAKE_DEADLINE);
    }

    @Override
    public int ranks() {
        return ranks;
    }

    @Override
    public void start(ChannelBoard board) {
        board.name(hostNames);
        board.plug(0, startOwnAgent());
        port.accept(caller -> {
            lobby.enter(caller);
            Thread.ofVirtual().start(() -> admit(caller, board));
        });
    }

    @Override
    public void close() {
        port.close();
    }

    private Channel startOwnAgent() {
        try {
            Pipe toAgent = Pipe.open();
            Pipe fromAgent = Pipe.open();
            Agent agent = new Agent(between(toAgent, fromAgent), List.of());
            Thread.ofPlatform().daemon().name("agent").start(agent::serve);
            return between(fromAgent, toAgent);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Channel between(Pipe in, Pipe out) {
        return Channel.overPipes(
                Channels.newInputStream(in.source()), Channels.newOutputStream(out.sink()), out.sink());
    }

    private void admit(Socket caller, ChannelBoard board) {
        try {
            Handshake.Reply reply = handshake.examine(caller, claim -> {
                // A caller that has been evicted will call again, and must find its seat free.
                if (!lobby.leave(caller)) {
                    throw new IOException("evicted");
                }
                anyProved = true;

                return decide(claim, caller, board);
            });
            if (reply.answer() == Admission.ADMITTED) {
                board.plug(reply.claim().rank(), Channel.accepted(caller.getChannel(), reply.seal()));
                return;
            }
            if (reply.answer() == Admission.WRONG_TOKEN) {
                noteWrongToken(caller, board);
            }
        } catch (IOException e) {
            // Whoever this was, the run goes on without them.
        }
        var _ = lobby.leave(caller);
        Lobby.hangUp(caller);
    }

    /** Ranks that each have a home folder of their own are all turned away, and must not be reported as lost nodes. */
    private void noteWrongToken(Socket caller, ChannelBoard board) {
        int callers = wrongTokens.incrementAndGet();
        if (callers == 1) {
            System.err.println("linkproof: turned away a caller from " + from(caller) + " with another token.");
        }
        if (tokenFromHome && !anyProved && callers == ranks - 1) {
            board.post(new Event.Misstarted("No other rank has rank 0's token, so they do not read the same ~/"
                    + Token.FILE + ".\n" + Token.WITHOUT_HOME));
        }
    }

    private Admission decide(Claim claim, Socket caller, ChannelBoard board) {
        if (claim.ranks() != ranks() || claim.rank() < 0 || claim.rank() >= ranks()) {
            board.post(
                    new Event.Misstarted("Rank " + claim.rank() + ", at " + from(caller) + ", was started with --ranks "
                            + claim.ranks() + ", and rank 0 with --ranks " + ranks() + ". Give every rank the same."));
            return Admission.OTHER_RANK_COUNT;
        }
        return switch (board.claim(claim.rank())) {
            case FREE -> Admission.ADMITTED;
            case GIVEN_UP -> Admission.TOO_LATE;
            case TAKEN -> {
                board.post(new Event.Misstarted("Rank " + claim.rank() + " was started twice, the second time at "
                        + from(caller) + ". Give each node its own --rank, from 0 to " + (ranks() - 1) + "."));
                yield Admission.RANK_TAKEN;
            }
        };
    }

    private static String from(Socket caller) {
        return caller.getInetAddress().getHostAddress();
    }
}

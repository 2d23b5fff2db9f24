package linkproof.launch;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import linkproof.Refusal;
import linkproof.control.Agent;
import linkproof.control.ChannelBoard;
import linkproof.control.Switchboard.Event;
import linkproof.launch.Handshake.Answer;
import linkproof.launch.Handshake.Claim;
import linkproof.protocol.Channel;
import org.jspecify.annotations.Nullable;

/** Rank 0: it coordinates, admits the other ranks at the control port, and runs its own agent on a thread. */
final class RankZero implements Launch.Coordinating {
    private static final int BACKLOG = 4096;
    private static final Duration HANDSHAKE_DEADLINE = Duration.ofSeconds(30);

    private final Rendezvous rendezvous;
    private final Handshake handshake;
    private final AtomicBoolean warnedOfToken = new AtomicBoolean();
    private @Nullable ServerSocket port;

    RankZero(Rendezvous rendezvous) {
        this.rendezvous = rendezvous;
        handshake = new Handshake(rendezvous.token());
    }

    @Override
    public int ranks() {
        return rendezvous.ranks();
    }

    @Override
    public void start(ChannelBoard board) {
        ServerSocket listening = listen();
        port = listening;
        board.plug(0, startOwnAgent());
        Thread.ofVirtual().name("control-port").start(() -> {
            while (!listening.isClosed()) {
                try {
                    Socket caller = listening.accept();
                    Thread.ofVirtual().start(() -> admit(caller, board));
                } catch (IOException e) {
                    // The port is closed, or descriptors have run out until some handshakes end.
                    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                }
            }
        });
    }

    @Override
    public void close() {
        if (port != null) {
            hangUp(port);
        }
    }

    private ServerSocket listen() {
        InetSocketAddress address = rendezvous.resolve();
        try {
            ServerSocket socket = new ServerSocket();
            socket.setReuseAddress(true);
            socket.bind(isOwnNameOnLoopback(address) ? new InetSocketAddress(address.getPort()) : address, BACKLOG);
            return socket;
        } catch (IOException e) {
            throw new Refusal(
                    ("Rank 0 cannot listen on %s (%s). Start rank 0 only once, on the host that --coordinator names, "
                                    + "and choose a port that is free.")
                            .formatted(rendezvous, e.getMessage()),
                    e);
        }
    }

    /** Many nodes map their own name to a loopback address, where no other node could reach the port. */
    private boolean isOwnNameOnLoopback(InetSocketAddress address) {
        return !address.isUnresolved()
                && address.getAddress().isLoopbackAddress()
                && !rendezvous.host().matches("(?i)localhost|[\\d.]+|\\[.*");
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
        // One deadline for the whole handshake: a timeout on each read would let a caller stay by trickling bytes.
        CompletableFuture<Boolean> admitted = new CompletableFuture<Boolean>()
                .completeOnTimeout(false, HANDSHAKE_DEADLINE.toSeconds(), TimeUnit.SECONDS);
        var _ = admitted.thenAccept(stays -> {
            if (!stays) {
                hangUp(caller);
            }
        });
        try {
            AtomicInteger rank = new AtomicInteger();
            Answer answer = handshake.examine(caller, claim -> {
                rank.set(claim.rank());
                return decide(claim, caller, board);
            });
            if (answer == Answer.ADMITTED && admitted.complete(true)) {
                board.plug(rank.get(), Channel.over(caller));
            } else if (answer == Answer.WRONG_TOKEN && !warnedOfToken.getAndSet(true)) {
                System.err.println("linkproof: turned away a caller from " + from(caller) + " with another token.");
            }
        } catch (IOException e) {
            // Whoever this was, the run goes on without them.
        } finally {
            admitted.complete(false);
        }
    }

    private Answer decide(Claim claim, Socket caller, ChannelBoard board) {
        if (claim.ranks() != ranks() || claim.rank() < 0 || claim.rank() >= ranks()) {
            board.post(
                    new Event.Misstarted("Rank " + claim.rank() + ", at " + from(caller) + ", was started with --ranks "
                            + claim.ranks() + ", and rank 0 with --ranks " + ranks() + ". Give every rank the same."));
            return Answer.OTHER_RANK_COUNT;
        }
        return switch (board.claim(claim.rank())) {
            case FREE -> Answer.ADMITTED;
            case GIVEN_UP -> Answer.TOO_LATE;
            case TAKEN -> {
                board.post(new Event.Misstarted("Rank " + claim.rank() + " was started twice, the second time at "
                        + from(caller) + ". Give each node its own --rank, from 0 to " + (ranks() - 1) + "."));
                yield Answer.RANK_TAKEN;
            }
        };
    }

    private static String from(Socket caller) {
        return caller.getInetAddress().getHostAddress();
    }

    private static void hangUp(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is of no further use either way.
        }
    }
}

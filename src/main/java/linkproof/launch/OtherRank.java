package linkproof.launch;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import linkproof.Refusal;
import linkproof.launch.Handshake.Admission;
import linkproof.launch.Handshake.Claim;
import linkproof.protocol.Channel;
import linkproof.units.Durations;

/** A rank that calls rank 0, and keeps calling until rank 0 is there, so that they may start in any order. */
record OtherRank(Seat seat, Venue venue, Handshake handshake, Duration joinTimeout) implements Launch.Serving {
    private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(100);
    private static final Duration LEAST_PATIENCE = Duration.ofSeconds(3);

    @Override
    public Channel join() {
        long deadline = System.nanoTime() + joinTimeout.toNanos();
        List<Venue> doors = venue.hosts().stream()
                .flatMap(host -> venue.ports().stream().map(port -> new Venue(List.of(host), List.of(port))))
                .toList();
        String likeliest = "";
        while (true) {
            for (Venue door : doors) {
                try {
                    return call(door, Math.max(deadline - System.nanoTime(), LEAST_PATIENCE.toNanos()));
                } catch (IOException e) {
                    likeliest = door.equals(doors.getFirst()) ? describe(e) : likeliest;
                }
                if (System.nanoTime() - deadline > 0) {
                    throw new Refusal("Rank " + seat.rank() + " found no coordinator at " + venue + " within "
                            + Durations.format(joinTimeout) + " (" + likeliest + "). Check that rank 0 is running "
                            + "there and that no firewall is in the way, or raise --join-timeout.");
                }
            }
            LockSupport.parkNanos(BETWEEN_ROUNDS.toNanos());
        }
    }

    private Channel call(Venue door, long patienceNanos) throws IOException {
        Socket socket = new Socket();
        CompletableFuture<Boolean> admitted =
                new CompletableFuture<Boolean>().completeOnTimeout(false, patienceNanos, TimeUnit.NANOSECONDS);
        var _ = admitted.thenAccept(stays -> {
            if (!stays) {
                Lobby.hangUp(socket);
            }
        });
        try {
            int millis = Math.toIntExact(LEAST_PATIENCE.toMillis());
            // Looked up afresh, since a launcher may publish the name only after the ranks have started.
            socket.connect(
                    new InetSocketAddress(door.hosts().getFirst(), door.ports().getFirst()), millis);
            socket.setSoTimeout(millis);
            byte[] challenge = handshake.awaitChallenge(socket);
            // A claim that is given up on may still be granted, and the next call would then be a second of this rank.
            socket.setSoTimeout(0);
            Handshake.Reply reply = handshake.present(socket, challenge, new Claim(seat.rank(), seat.ranks()));
            requireAdmission(reply.answer(), door);
            admitted.complete(true);
            Channel channel = Channel.over(socket, reply.seal());
            channel.expectWordWithin(joinTimeout.plus(LEAST_PATIENCE));
            return channel;
        } finally {
            admitted.complete(false);
        }
    }

    private void requireAdmission(Admission answer, Venue door) {
        String why = switch (answer) {
            case ADMITTED -> "";
            case WRONG_TOKEN ->
                "their tokens differ. Give every rank the same " + Token.VARIABLE
                        + ". A launcher's ranks can do without only if they all read the same ~/" + Token.FILE + ".";
            case OTHER_RANK_COUNT -> "it was started with another --ranks. Give every rank the same.";
            case RANK_TAKEN -> "that rank was started twice. Give each node its own --rank.";
            case TOO_LATE -> "the run has gone on without it. Raise --join-timeout.";
        };
        if (answer != Admission.ADMITTED) {
            throw new Refusal("The coordinator at " + door + " turned rank " + seat.rank() + " away: " + why);
        }
    }

    private static String describe(IOException e) {
        return e instanceof UnknownHostException
                ? "the name does not resolve"
                : e.getMessage() == null ? "it hung up" : e.getMessage();
    }
}

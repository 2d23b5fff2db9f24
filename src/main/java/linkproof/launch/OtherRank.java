package linkproof.launch;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import linkproof.Refusal;
import linkproof.launch.Handshake.Answer;
import linkproof.launch.Handshake.Claim;
import linkproof.protocol.Channel;
import linkproof.units.Durations;

/** A rank that calls rank 0, and keeps calling until rank 0 is there, so that they may start in any order. */
record OtherRank(Rendezvous rendezvous, Duration joinTimeout) implements Launch.Serving {
    private static final Duration BETWEEN_CALLS = Duration.ofMillis(100);
    private static final int CONNECT_MILLIS = 3_000;
    private static final int HANDSHAKE_MILLIS = 30_000;

    @Override
    public Channel join() {
        Handshake handshake = new Handshake(rendezvous.token());
        long deadline = System.nanoTime() + joinTimeout.toNanos();
        while (true) {
            try {
                return call(handshake);
            } catch (IOException e) {
                if (System.nanoTime() - deadline > 0) {
                    throw new Refusal(
                            "Rank " + rendezvous.rank() + " found no coordinator at " + rendezvous + " within "
                                    + Durations.format(joinTimeout) + " (" + e.getMessage()
                                    + "). Check that rank 0 is running there, or raise --join-timeout.",
                            e);
                }
                LockSupport.parkNanos(BETWEEN_CALLS.toNanos());
            }
        }
    }

    private Channel call(Handshake handshake) throws IOException {
        Socket socket = new Socket();
        try {
            socket.connect(rendezvous.resolve(), CONNECT_MILLIS);
            socket.setSoTimeout(HANDSHAKE_MILLIS);
            requireAdmission(handshake.present(socket, new Claim(rendezvous.rank(), rendezvous.ranks())));
            socket.setSoTimeout(0);
            return Channel.over(socket);
        } catch (IOException | Refusal e) {
            socket.close();
            throw e;
        }
    }

    private void requireAdmission(Answer answer) {
        String why = switch (answer) {
            case ADMITTED -> "";
            case WRONG_TOKEN -> "their tokens differ. Give every rank the same " + Rendezvous.TOKEN_VARIABLE + ".";
            case OTHER_RANK_COUNT -> "it was started with another --ranks. Give every rank the same.";
            case RANK_TAKEN -> "that rank was started twice. Give each node its own --rank.";
            case TOO_LATE -> "the run has gone on without it. Raise --join-timeout.";
        };
        if (answer != Answer.ADMITTED) {
            throw new Refusal(
                    "The coordinator at " + rendezvous + " turned rank " + rendezvous.rank() + " away: " + why);
        }
    }
}

package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import linkproof.control.ChannelBoard;
import linkproof.control.Switchboard.Event;
import linkproof.launch.Handshake.Admission;
import linkproof.launch.Handshake.Claim;
import linkproof.protocol.Channel;
import linkproof.protocol.Frames;
import linkproof.protocol.Message;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Both ends of the control port, in this JVM and on loopback. */
@Tag("timed")
class ControlPortTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Token token = Token.random();
    private final Handshake handshake = new Handshake(token, "job");
    private final ChannelBoard board = new ChannelBoard(2, PATIENCE);
    private final List<AutoCloseable> opened = new ArrayList<>(List.of(board));

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    @Test
    void aRankGetsInPastMoreIdleCallersThanThereIsRoomFor() throws IOException {
        int port = coordinator(handshake, board);
        Socket oldest = call(port);
        for (int i = 0; i < 400; i++) {
            call(port);
        }
        Socket rank = call(port);
        assertThat(handshake
                        .present(rank, handshake.awaitChallenge(rank), new Claim(1, 2))
                        .answer())
                .isEqualTo(Admission.ADMITTED);
        oldest.setSoTimeout(5_000);
        assertThat(oldest.getInputStream().readAllBytes()).hasSizeLessThan(64);
    }

    @Test
    void aFullLobbyEvictsFromTheBusiestAddress() throws IOException {
        ServerSocket server = keep(new ServerSocket(0, 10, LOOPBACK));
        Lobby lobby = new Lobby(3, PATIENCE);
        List<Socket> callers = new ArrayList<>();
        for (String from : List.of("127.0.0.2", "127.0.0.3", "127.0.0.3", "127.0.0.3")) {
            keep(new Socket(LOOPBACK, server.getLocalPort(), InetAddress.ofLiteral(from), 0));
            callers.add(keep(server.accept()));
            lobby.enter(callers.getLast());
        }
        assertThat(callers).map(Socket::isClosed).containsExactly(false, true, false, false);
    }

    @Test
    void anIdleCallerIsDroppedWhenItsStayIsOver() throws IOException {
        ServerSocket server = keep(new ServerSocket(0, 10, LOOPBACK));
        Socket caller = call(server.getLocalPort());
        new Lobby(3, Duration.ofMillis(50)).enter(server.accept());
        assertThat(caller.getInputStream().read()).isEqualTo(-1);
    }

    @Test
    void aWrongTokenLeavesTheSeatFree() {
        int port = coordinator(handshake, board);
        assertThatThrownBy(() -> join(new Handshake(Token.random(), "job"), PATIENCE, port))
                .hasMessageContaining("their tokens differ");
        assertThat(board.claim(1)).isEqualTo(ChannelBoard.Vacancy.FREE);
    }

    @Test
    void aRankDoesNotServeACoordinatorThatCannotProveTheToken() throws IOException {
        ServerSocket server = keep(new ServerSocket(0, 10, LOOPBACK));
        Socket rank = call(server.getLocalPort());
        Socket other = keep(server.accept());
        DataOutputStream out = new DataOutputStream(other.getOutputStream());
        out.writeBytes("linkproof 2\n");
        out.writeInt("job".hashCode());
        // A challenge, the code for "admitted", and a proof, all of zeros.
        out.write(new byte[32 + 1 + 32]);
        assertThat(handshake
                        .present(rank, handshake.awaitChallenge(rank), new Claim(1, 2))
                        .answer())
                .isEqualTo(Admission.WRONG_TOKEN);
    }

    @Test
    void aRankPassesByTheCoordinatorOfAnotherJob() {
        ChannelBoard others = keep(new ChannelBoard(2, PATIENCE));
        join(handshake, PATIENCE, coordinator(new Handshake(token, "other"), others), coordinator(handshake, board));
        assertThat(others.claim(1)).isEqualTo(ChannelBoard.Vacancy.FREE);
        assertThat(board.claim(1)).isEqualTo(ChannelBoard.Vacancy.TAKEN);
    }

    @Test
    void rankZeroTakesTheNextPortWhenOneIsInUse() throws IOException {
        int taken = keep(new ServerSocket(0, 10, LOOPBACK)).getLocalPort();
        assertThat(keep(ControlPort.near(venue(taken, 0))).number())
                .isPositive()
                .isNotEqualTo(taken);
        assertThatThrownBy(() -> ControlPort.at(venue(taken))).hasMessageContaining("cannot listen on");
    }

    @Test
    void anAdmittedRankThatDoesNotSealItsFramesIsCutOff() throws IOException {
        Socket rank = call(coordinator(handshake, board));
        handshake.present(rank, handshake.awaitChallenge(rank), new Claim(1, 2));
        rank.getOutputStream()
                .write(Frames.of(new Message.Hello("a-node-of-the-cluster", "0.1.0", 0))
                        .array());
        assertThat(Stream.generate(() -> board.receive(PATIENCE).orElseThrow())
                        .filter(Event.Closed.class::isInstance)
                        .findFirst())
                .hasValueSatisfying(closed -> assertThat(closed.toString()).contains("rank=1", "connection-altered"));
    }

    @Test
    void aRankGivesUpOnAPortThatNeverSpeaks() throws IOException {
        int port = keep(new ServerSocket(0, 10, LOOPBACK)).getLocalPort();
        assertThatThrownBy(() -> join(handshake, Duration.ofMillis(100), port))
                .hasMessageContaining("found no coordinator at 127.0.0.1:" + port);
    }

    @Test
    void aRankGivesUpOnACoordinatorThatAdmitsItAndFallsSilent() throws IOException {
        ServerSocket server = keep(new ServerSocket(0, 10, LOOPBACK));
        var joined = CompletableFuture.supplyAsync(
                () -> join(handshake, Duration.ofMillis(100), server.getLocalPort()), Thread::startVirtualThread);
        handshake.examine(keep(server.accept()), _ -> Admission.ADMITTED);
        CompletableFuture<String> ending = new CompletableFuture<>();
        joined.join().open(_ -> {}, ending::complete);
        assertThat(ending).succeedsWithin(PATIENCE).asString().contains("sent no heartbeat");
    }

    private int coordinator(Handshake proof, ChannelBoard on) {
        ControlPort port = ControlPort.at(venue(0));
        keep(new RankZero(port, proof, 2, List.of(), false)).start(on);
        return port.number();
    }

    private Channel join(Handshake proof, Duration timeout, Integer... ports) {
        return keep(new OtherRank(new Seat(1, 2), venue(ports), proof, timeout).join());
    }

    private Socket call(int port) throws IOException {
        Socket socket = keep(new Socket(LOOPBACK, port));
        socket.setSoTimeout(Math.toIntExact(PATIENCE.toMillis()));
        return socket;
    }

    private static Venue venue(Integer... ports) {
        return new Venue(List.of("127.0.0.1"), List.of(ports));
    }

    private synchronized <T extends AutoCloseable> T keep(T resource) {
        opened.add(resource);
        return resource;
    }
}

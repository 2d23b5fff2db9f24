package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import linkproof.control.ChannelBoard;
import linkproof.control.Switchboard.Event;
import linkproof.protocol.Channel;
import linkproof.protocol.Inbox;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rank and its coordinator with a relay between them, which passes the handshake on and then meddles once. */
class RelayTest {
    private static final InetAddress LOOPBACK = InetAddress.ofLiteral("127.0.0.1");
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Message HELLO = new Message.Hello("secret-node-17", "0.1.0", 0);
    private static final int HANDSHAKE_BYTES_UP = 84;
    private static final int HANDSHAKE_BYTES_DOWN = 81;

    @SuppressWarnings("ImmutableEnumChecker")
    private enum Meddling {
        CHANGE_THE_BODY(frame -> List.of(flipped(frame, frame.length - 1))),
        RAISE_THE_LENGTH(frame -> List.of(flipped(frame, 1))),
        REPLAY(frame -> List.of(frame, frame)),
        DROP(_ -> List.of());

        private final Function<byte[], List<byte[]>> instead;

        Meddling(Function<byte[], List<byte[]>> instead) {
            this.instead = instead;
        }
    }

    private final ChannelBoard board = new ChannelBoard(2, PATIENCE);
    private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
    private final List<AutoCloseable> opened = new CopyOnWriteArrayList<>(List.of(board));

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable resource : opened) {
            resource.close();
        }
    }

    @Test
    void messagesPassBothWaysAndNoHostNameCanBeRead() throws Exception {
        Channel rank = join(List::of, List::of);
        Inbox inbox = new Inbox(rank, _ -> {}, _ -> {});

        rank.send(HELLO);
        assertThat(next()).isEqualTo(new Event.Received(1, HELLO));
        board.send(1, HELLO);
        assertThat(inbox.take(PATIENCE)).isEqualTo(HELLO);
        assertThat(seen.toString(StandardCharsets.ISO_8859_1))
                .hasSizeGreaterThan(HANDSHAKE_BYTES_UP + HANDSHAKE_BYTES_DOWN)
                .doesNotContain("secret", "node");
    }

    @ParameterizedTest
    @EnumSource
    void meddlingWithARanksFrameEndsTheConnectionAndBlamesNoHost(Meddling how) throws IOException {
        assertEndsAsAnIncident(join(how.instead, List::of));
    }

    @ParameterizedTest
    @EnumSource
    void soDoesMeddlingWithTheCoordinators(Meddling how) throws IOException {
        assertEndsAsAnIncident(join(List::of, how.instead));
    }

    /** Heartbeats are frames too, so they are all the traffic that it takes. */
    private void assertEndsAsAnIncident(Channel rank) {
        Inbox inbox = new Inbox(rank, _ -> {}, _ -> {});

        assertThatThrownBy(() -> inbox.take(PATIENCE)).hasMessageContaining("changed, repeated or dropped");
        assertThat(next())
                .isInstanceOfSatisfying(
                        Event.Closed.class,
                        closed -> assertThat(closed.incident()).isEqualTo(IncidentKind.CONNECTION_ALTERED));
    }

    /** Of rank 1. */
    private Event next() {
        Event event = board.receive(PATIENCE).orElseThrow();
        return event instanceof Event.Received received && received.rank() == 0 ? next() : event;
    }

    private Channel join(Function<byte[], List<byte[]>> up, Function<byte[], List<byte[]>> down) throws IOException {
        Handshake handshake = new Handshake(Token.random(), "job");
        ControlPort port = ControlPort.at(new Venue(List.of("127.0.0.1"), List.of(0)));
        keep(new RankZero(port, handshake, 2, List.of(), false)).start(board);
        ServerSocket relay = keep(new ServerSocket(0, 1, LOOPBACK));
        Socket coordinator = keep(new Socket(LOOPBACK, port.number()));
        Venue door = new Venue(List.of("127.0.0.1"), List.of(relay.getLocalPort()));
        var joined = CompletableFuture.supplyAsync(
                new OtherRank(new Seat(1, 2), door, handshake, PATIENCE)::join, Thread::startVirtualThread);
        Socket rank = keep(relay.accept());
        Thread.startVirtualThread(() -> pass(rank, coordinator, HANDSHAKE_BYTES_UP, up));
        Thread.startVirtualThread(() -> pass(coordinator, rank, HANDSHAKE_BYTES_DOWN, down));
        return keep(joined.join());
    }

    private void pass(Socket from, Socket to, int handshakeBytes, Function<byte[], List<byte[]>> firstFrame) {
        try {
            DataInputStream in = new DataInputStream(from.getInputStream());
            for (int i = 0; i < handshakeBytes; i++) {
                write(in.readNBytes(1), to);
            }
            for (byte[] frame : firstFrame.apply(frame(in))) {
                write(frame, to);
            }
            for (byte[] next = in.readNBytes(1); next.length > 0; next = in.readNBytes(1)) {
                write(next, to);
            }
            to.shutdownOutput();
        } catch (IOException _) {
            // An end has hung up, which is what the tests wait for.
        }
    }

    private static byte[] frame(DataInputStream in) throws IOException {
        int length = in.readInt();
        return ByteBuffer.allocate(Integer.BYTES + length)
                .putInt(length)
                .put(in.readNBytes(length))
                .array();
    }

    private void write(byte[] bytes, Socket to) throws IOException {
        seen.writeBytes(bytes);
        to.getOutputStream().write(bytes);
    }

    private static byte[] flipped(byte[] frame, int at) {
        byte[] changed = frame.clone();
        changed[at] ^= 1;
        return changed;
    }

    private <T extends AutoCloseable> T keep(T resource) {
        opened.add(resource);
        return resource;
    }
}

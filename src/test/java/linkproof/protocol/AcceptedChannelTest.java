package linkproof.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import linkproof.testing.Seals;
import org.junit.jupiter.api.Test;

/** A coordinator's sockets share one thread, so no rank may be able to hold up another. */
class AcceptedChannelTest {
    private static final Duration PATIENCE = Duration.ofSeconds(30);
    private static final Message SHORT = new Message.Refused("short");

    private record Line(Channel channel, Inbox inbox, Socket rank, Seal seal) implements AutoCloseable {
        static Line open() throws IOException {
            try (var port =
                    ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))) {
                var rank = new Socket(
                        InetAddress.getLoopbackAddress(), port.socket().getLocalPort());
                rank.setTcpNoDelay(true);
                Channel channel = Channel.accepted(port.accept(), Seals.ofTheCoordinator());
                return new Line(channel, new Inbox(channel, _ -> {}, _ -> {}), rank, Seals.ofARank());
            }
        }

        void write(ByteBuffer frame) throws IOException {
            writeRaw(seal.wrap(frame));
        }

        void writeRaw(ByteBuffer bytes) throws IOException {
            rank.getOutputStream().write(bytes.array(), 0, bytes.limit());
        }

        Message read() throws IOException {
            Optional<Message> frame = seal.read(new DataInputStream(rank.getInputStream()));
            return frame.isPresent() ? frame.get() : read();
        }

        @Override
        public void close() throws IOException {
            channel.close();
            rank.close();
        }
    }

    @Test
    void framesArriveWholeHoweverTheyAreCutUp() throws Exception {
        try (var line = Line.open()) {
            ByteBuffer frame = line.seal.wrap(Frames.of(SHORT));
            while (frame.hasRemaining()) {
                line.rank.getOutputStream().write(frame.get());
                Thread.sleep(2);
            }
            line.write(Frames.heartbeat());
            line.write(Frames.of(large(1)));
            line.write(Frames.of(SHORT));
            line.rank.shutdownOutput();

            for (Message sent : List.of(SHORT, large(1), SHORT)) {
                assertThat(line.inbox.take(PATIENCE)).isEqualTo(sent);
            }
            assertThatThrownBy(() -> line.inbox.take(PATIENCE)).hasMessage(Channel.HUNG_UP);
        }
    }

    @Test
    void aRankThatStopsInMidFrameAndReadsNothingDelaysNoOtherAndLosesNothing() throws Exception {
        try (var stuck = Line.open();
                var lively = Line.open()) {
            stuck.writeRaw(stuck.seal.wrap(Frames.of(large(0))).limit(1000));
            IntStream.range(0, 10).forEach(serial -> stuck.channel.send(large(serial)));

            lively.channel.send(SHORT);
            lively.write(Frames.of(lively.read()));

            assertThat(lively.inbox.take(PATIENCE)).isEqualTo(SHORT);
            for (int serial = 0; serial < 10; serial++) {
                assertThat(stuck.read()).isEqualTo(large(serial));
            }
        }
    }

    @Test
    void aBadFrameEndsOnlyItsOwnChannel() throws Exception {
        try (var bad = Line.open();
                var good = Line.open()) {
            bad.writeRaw(bad.seal
                    .wrap(ByteBuffer.allocate(Integer.BYTES + Frames.LARGEST_BYTES + 1))
                    .limit(Seal.HEADER_BYTES));
            assertThatThrownBy(() -> bad.inbox.take(PATIENCE)).hasMessageContaining("above the limit");

            good.write(Frames.of(SHORT));
            assertThat(good.inbox.take(PATIENCE)).isEqualTo(SHORT);
        }
    }

    private static Message large(int serial) {
        return new Message.Refused(Integer.toString(serial).repeat(3 << 20));
    }
}

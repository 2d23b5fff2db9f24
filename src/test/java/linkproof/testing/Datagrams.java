package linkproof.testing;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Traffic in one direction only, with which the fabrics' own tests see what gets through. */
final class Datagrams {
    private static final int COUNT = 20;
    private static final int SIZE = 1000;
    private static final int DISCARD_PORT = 9;
    private static final String JAVA = System.getProperty("java.home") + "/bin/java";
    private static final String CLASS_PATH =
            Path.of("target/test-classes").toAbsolutePath().toString();

    /** More than a receiver's ICMP answers add up to. */
    static final int BYTES = COUNT * SIZE;

    private Datagrams() {}

    /** Returns whether the receiver's NIC got them all. */
    static boolean arrive(TestFabric fabric, Link from, Link to) {
        long before = to.receivedBytes();
        var command = List.of(JAVA, "-cp", CLASS_PATH, Datagrams.class.getName(), from.address(), to.address());
        Outcome sent = fabric.start(from.node(), Map.of(), command).await();
        if (sent.status() != 0) {
            throw new AssertionError(sent);
        }
        return to.receivedBytes() - before >= BYTES;
    }

    static void main(String[] addresses) throws IOException {
        try (var channel = DatagramChannel.open(StandardProtocolFamily.INET)) {
            channel.bind(new InetSocketAddress(addresses[0], 0));
            for (int i = 0; i < COUNT; i++) {
                channel.send(ByteBuffer.allocate(SIZE), new InetSocketAddress(addresses[1], DISCARD_PORT));
            }
        }
    }
}

package linkproof.launch;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.ServerSocketChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import linkproof.Refusal;

/** Rank 0's listening socket. */
final class ControlPort implements AutoCloseable {
    private static final int BACKLOG = 4096;

    private final ServerSocket socket;

    private ControlPort(ServerSocket socket) {
        this.socket = socket;
    }

    /** At the one address that the user named. */
    static ControlPort at(Venue venue) {
        InetSocketAddress address =
                new InetSocketAddress(venue.hosts().getFirst(), venue.ports().getFirst());
        // Many nodes map their own name to a loopback address, where no other node could reach the port.
        boolean onLoopback = !address.isUnresolved() && address.getAddress().isLoopbackAddress();
        return onLoopback ? near(venue) : first(List.of(address));
    }

    /** On every address, since the host's name may lead other nodes to another than it does this one. */
    static ControlPort near(Venue venue) {
        String host = venue.hosts().getFirst();
        boolean thisMachineOnly = host.matches("(?i)localhost|127\\.[\\d.]+|\\[?[0:]+1]?");
        return first(venue.ports().stream()
                .map(port -> thisMachineOnly ? new InetSocketAddress(host, port) : new InetSocketAddress(port))
                .toList());
    }

    /** On every address, at a port of the kernel's choice. */
    static ControlPort anywhere() {
        return first(List.of(new InetSocketAddress(0)));
    }

    int number() {
        return socket.getLocalPort();
    }

    /** Hands on callers, one at a time and from a thread of its own, until it is closed. */
    void accept(Consumer<Socket> onCall) {
        Thread.ofVirtual().name("control-port").start(() -> {
            while (!socket.isClosed()) {
                try {
                    onCall.accept(socket.accept());
                } catch (IOException e) {
                    // The port is closed, or descriptors have run out until some handshakes end.
                    LockSupport.parkNanos(Duration.ofMillis(100).toNanos());
                }
            }
        });
    }

    @Override
    public void close() {
        Lobby.hangUp(socket);
    }

    private static ControlPort first(List<InetSocketAddress> addresses) {
        InetSocketAddress address = addresses.getFirst();
        try {
            return new ControlPort(listen(address));
        } catch (IOException e) {
            if (addresses.size() > 1) {
                return first(addresses.subList(1, addresses.size()));
            }
            throw new Refusal(
                    "Rank 0 cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                            + e.getMessage() + "). Start rank 0 only once, on the host that --coordinator names, "
                            + "and choose a port that is free.",
                    e);
        }
    }

    private static ServerSocket listen(InetSocketAddress address) throws IOException {
        ServerSocket socket = ServerSocketChannel.open().socket();
        try {
            socket.setReuseAddress(true);
            socket.bind(address, BACKLOG);
            return socket;
        } catch (IOException e) {
            socket.close();
            throw e;
        }
    }
}

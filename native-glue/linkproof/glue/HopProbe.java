package linkproof.glue;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One packet that may cross only so many routers, and the answer to it: an empty UDP datagram, or a TCP SYN. The kernel
 * queues ICMP errors on the socket that caused them, so it needs no privilege. No call blocks. One thread owns it, and closes it.
 */
public final class HopProbe implements AutoCloseable {

    private static final int SOCK_STREAM = 1;
    private static final int SOCK_DGRAM = 2;
    private static final int SOCK_NONBLOCK_CLOEXEC = 0x800 | 0x80000;
    private static final int SOL_SOCKET = 1;
    private static final int SO_REUSEADDR = 2;
    private static final int SO_BINDTODEVICE = 25;
    private static final int MSG_ERRQUEUE = 0x2000;
    private static final int EISCONN = 106;
    private static final int ECONNREFUSED = 111;
    private static final int EINPROGRESS = 115;

    private static final int MSGHDR_BYTES = 56;
    private static final int MSG_CONTROL = 32;
    private static final int MSG_CONTROLLEN = 40;
    private static final int CONTROL_BYTES = 256;

    /** In a control message, past its header: a {@code sock_extended_err}, and then the address that sent it. */
    private static final int EE_ORIGIN = 20;

    private static final int EE_TYPE = 21;
    private static final int OFFENDER = 32;

    private static final CFunction BIND = CFunction.libc("bind");
    private static final CFunction CONNECT = CFunction.libc("connect");
    private static final CFunction SETSOCKOPT = CFunction.libc("setsockopt");
    private static final CFunction RECVMSG = CFunction.libc("recvmsg");

    /** The numbers that differ between IPv4 and IPv6. */
    private record Family(
            int domain, int level, int hops, int trafficClass, int receiveErrors, int icmp, int timeExceeded) {
        static final Family V4 = new Family(Interfaces.AF_INET, 0, 2, 1, 11, 2, 11);
        static final Family V6 = new Family(Interfaces.AF_INET6, 41, 16, 67, 25, 3, 3);
    }

    /** What to send. With a {@code device}, it leaves by that interface whatever the routing tables say, as RoCE does. */
    public record Packet(
            boolean tcp,
            InetSocketAddress from,
            InetSocketAddress to,
            int hops,
            int trafficClass,
            @Nullable String device) {}

    /** It has {@code expired} if a router ran it out of hops. Otherwise its destination, or a filter, turned it away. */
    public record HopReply(InetAddress from, boolean expired) {}

    private final Packet packet;
    private final Family family;
    private final int socket;
    private final boolean sent;
    private boolean connected;

    /** One that the kernel will not send, for want of a route or because its port is taken, is never answered. */
    public HopProbe(Packet packet) {
        this.packet = packet;
        family = packet.to.getAddress() instanceof Inet4Address ? Family.V4 : Family.V6;
        socket = Sockets.SOCKET
                .call(family.domain, (packet.tcp ? SOCK_STREAM : SOCK_DGRAM) | SOCK_NONBLOCK_CLOEXEC, 0)
                .number();
        try (Arena arena = Arena.ofConfined()) {
            sent = socket >= 0 && prepare(arena) && send(arena);
        }
    }

    private boolean prepare(Arena arena) {
        if (packet.device != null) {
            // Before Linux 5.7 this takes a privilege, and the routing tables choose.
            var _ = set(SOL_SOCKET, SO_BINDTODEVICE, arena.allocateFrom(packet.device));
        }
        return set(SOL_SOCKET, SO_REUSEADDR, arena.allocateFrom(JAVA_INT, 1))
                && set(family.level, family.receiveErrors, arena.allocateFrom(JAVA_INT, 1))
                && set(family.level, family.hops, arena.allocateFrom(JAVA_INT, packet.hops))
                && set(family.level, family.trafficClass, arena.allocateFrom(JAVA_INT, packet.trafficClass))
                && address(BIND, packet.from, arena).number() == 0;
    }

    private boolean send(Arena arena) {
        CFunction.Returned connecting = address(CONNECT, packet.to, arena);
        return packet.tcp
                ? connecting.number() == 0 || connecting.errno() == EINPROGRESS
                : connecting.number() == 0
                        && Sockets.SEND.call(socket, MemorySegment.NULL, 0L, 0).number() == 0;
    }

    /** Empty until one has come. */
    public Optional<HopReply> answer() {
        try (Arena arena = Arena.ofConfined()) {
            return !sent ? Optional.empty() : queuedError(arena).or(() -> packet.tcp ? reset(arena) : Optional.empty());
        }
    }

    private Optional<HopReply> queuedError(Arena arena) {
        MemorySegment control = arena.allocate(CONTROL_BYTES, Long.BYTES);
        MemorySegment header = arena.allocate(MSGHDR_BYTES, Long.BYTES);
        header.set(ADDRESS, MSG_CONTROL, control);
        header.set(JAVA_LONG, MSG_CONTROLLEN, CONTROL_BYTES);
        if (RECVMSG.call(socket, header, MSG_ERRQUEUE).number() < 0
                || control.get(JAVA_BYTE, EE_ORIGIN) != family.icmp) {
            return Optional.empty();
        }
        return Interfaces.ofSocketAddress(control.asSlice(OFFENDER))
                .map(from -> new HopReply(from, control.get(JAVA_BYTE, EE_TYPE) == family.timeExceeded));
    }

    /** Whether the destination has accepted a TCP connection, as of the last {@link #answer}. */
    public boolean isConnected() {
        return connected;
    }

    /** Asking to connect again gives the fate of the first try. */
    private Optional<HopReply> reset(Arena arena) {
        CFunction.Returned again = address(CONNECT, packet.to, arena);
        connected = again.number() == 0 || again.errno() == EISCONN;
        return Optional.of(new HopReply(packet.to.getAddress(), false))
                .filter(_ -> connected || again.errno() == ECONNREFUSED);
    }

    private boolean set(int level, int option, MemorySegment value) {
        return SETSOCKOPT
                        .call(socket, level, option, value, (int) value.byteSize())
                        .number()
                == 0;
    }

    private CFunction.Returned address(CFunction function, InetSocketAddress address, Arena arena) {
        boolean v4 = family.equals(Family.V4);
        byte[] sockaddr = new byte[v4 ? 16 : 28];
        ByteBuffer bytes =
                ByteBuffer.wrap(sockaddr).order(ByteOrder.nativeOrder()).putShort((short) family.domain);
        bytes.order(ByteOrder.BIG_ENDIAN).putShort((short) address.getPort());
        bytes.put(v4 ? 4 : 8, address.getAddress().getAddress());
        return function.call(socket, arena.allocateFrom(JAVA_BYTE, sockaddr), sockaddr.length);
    }

    @Override
    public void close() {
        Sockets.CLOSE.call(socket);
    }
}

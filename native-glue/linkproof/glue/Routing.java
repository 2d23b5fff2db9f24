package linkproof.glue;

import java.math.BigInteger;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The kernel's routes and rules, in the calling thread's network namespace. */
public final class Routing {
    public static final long MAIN_TABLE = 254;

    private static final int RTM_GETROUTE = 26;
    private static final int RTM_GETRULE = 34;
    private static final int RTN_UNICAST = 1;
    private static final int RTN_LOCAL = 2;
    private static final int FR_ACT_TO_TBL = 1;
    // A rule's header has the layout of a route's, and its source and table attributes have the same numbers.
    private static final int HEADER_BYTES = 12;
    private static final int RTA_DST = 1;
    private static final int RTA_SRC = 2;
    private static final int RTA_OIF = 4;
    private static final int RTA_GATEWAY = 5;
    private static final int RTA_TABLE = 15;

    private Routing() {}

    /** The addresses that share their first {@code bits} with {@code address}; all of them where that is null. */
    public record Prefix(@Nullable InetAddress address, int bits) {
        public boolean covers(InetAddress other) {
            if (address == null) {
                return true;
            }
            byte[] own = address.getAddress();
            BigInteger difference = new BigInteger(1, own).xor(new BigInteger(1, other.getAddress()));
            return difference.bitLength() <= own.length * 8 - bits;
        }

        /** As {@code ip route} takes it. */
        @Override
        public String toString() {
            return address == null ? "default" : address.getHostAddress() + "/" + bits;
        }
    }

    /** A route; {@code local} where the destination is this node's own address. */
    public record Route(
            long table,
            Prefix destination,
            int interfaceIndex,
            @Nullable InetAddress gateway,
            boolean local) {}

    /** A rule that sends packets from some addresses to a table. */
    public record RoutingRule(Prefix source, long table) {}

    /** The route that a packet would take, as {@code ip route get} shows it; empty if there is none. */
    public static Optional<Route> lookUp(InetAddress from, InetAddress to) {
        byte[] source = from.getAddress();
        byte[] destination = to.getAddress();
        ByteBuffer body = Netlink.buffer(HEADER_BYTES + 8 + source.length + destination.length);
        body.put(family(to)).put((byte) (destination.length * 8)).put((byte) (source.length * 8));
        body.position(HEADER_BYTES);
        body.putShort((short) (4 + destination.length))
                .putShort((short) RTA_DST)
                .put(destination);
        body.putShort((short) (4 + source.length)).putShort((short) RTA_SRC).put(source);
        return Netlink.ask(RTM_GETROUTE, 0, body.flip()).stream()
                .map(answer -> new RouteMessage(answer).route())
                .findFirst();
    }

    /** The unicast routes of every table, in this address's family. */
    public static List<Route> routes(InetAddress like) {
        return dump(RTM_GETROUTE, like, RTN_UNICAST).stream()
                .map(RouteMessage::route)
                .toList();
    }

    /** The rules of this address's family, in the order in which they apply. */
    public static List<RoutingRule> rules(InetAddress like) {
        return dump(RTM_GETRULE, like, FR_ACT_TO_TBL).stream()
                .map(RouteMessage::rule)
                .toList();
    }

    private static List<RouteMessage> dump(int request, InetAddress like, int type) {
        return Netlink.ask(
                        request,
                        Netlink.NLM_F_DUMP,
                        Netlink.buffer(HEADER_BYTES).put(0, family(like)))
                .stream()
                .map(RouteMessage::new)
                .filter(message -> message.type() == type)
                .toList();
    }

    private static byte family(InetAddress address) {
        return (byte) (address instanceof Inet4Address ? Interfaces.AF_INET : Interfaces.AF_INET6);
    }

    /** A {@code struct rtmsg} and its attributes. */
    private static final class RouteMessage {
        private final ByteBuffer body;
        private final Map<Integer, byte[]> attributes;

        RouteMessage(ByteBuffer body) {
            this.body = body;
            attributes = Netlink.attributes(body, HEADER_BYTES);
        }

        int type() {
            return body.get(7);
        }

        Route route() {
            Prefix destination = new Prefix(address(RTA_DST), Byte.toUnsignedInt(body.get(1)));
            return new Route(table(), destination, number(RTA_OIF), address(RTA_GATEWAY), type() == RTN_LOCAL);
        }

        RoutingRule rule() {
            return new RoutingRule(new Prefix(address(RTA_SRC), Byte.toUnsignedInt(body.get(2))), table());
        }

        private long table() {
            return Integer.toUnsignedLong(number(RTA_TABLE));
        }

        private int number(int attribute) {
            byte[] value = attributes.get(attribute);
            return value == null
                    ? 0
                    : ByteBuffer.wrap(value).order(ByteOrder.nativeOrder()).getInt();
        }

        private @Nullable InetAddress address(int attribute) {
            byte[] value = attributes.get(attribute);
            return value == null ? null : Interfaces.address(value);
        }
    }
}

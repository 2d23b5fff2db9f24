package linkproof.launch;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.fabric.Inventory;
import linkproof.fabric.NicPattern;
import linkproof.glue.Interfaces;

/** The ways in which another node may reach this one. */
final class OwnAddresses {
    /** So that the list fits in a PMI value of 1,024 bytes. */
    private static final int MOST = 16;

    private OwnAddresses() {}

    /** The host name, which clusters put on the management network, then addresses, with those under test last. */
    static List<String> list(List<String> nicsUnderTest) {
        Stream<String> addresses = Interfaces.addresses().entrySet().stream()
                .sorted(Comparator.comparing((Map.Entry<String, ?> link) -> isUnderTest(link.getKey(), nicsUnderTest))
                        .thenComparing(Map.Entry::getKey))
                .flatMap(link -> link.getValue().stream().sorted(Comparator.comparing(Inet6Address.class::isInstance)))
                .filter(address -> !address.isLoopbackAddress() && !address.isLinkLocalAddress())
                .map(InetAddress::getHostAddress);
        return Stream.concat(Stream.of(Inventory.local().hostName()), addresses)
                .filter(host -> host.matches("[\\w.:-]+"))
                .limit(MOST)
                .toList();
    }

    private static boolean isUnderTest(String link, List<String> nics) {
        return Files.exists(Path.of("/sys/class/net", link, "device/infiniband"))
                || nics.stream().anyMatch(nic -> new NicPattern(nic).matches(link));
    }
}

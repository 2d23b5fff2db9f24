package linkproof.fabric;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A node's sysfs and procfs, written under a temporary folder in the kernel's own forms. */
public final class SysfsTree {
    /** The types of virtual interfaces, which the kernel tells over netlink. */
    final Map<String, String> kinds = new HashMap<>();

    public static final String EMPTY_GID = "0000:0000:0000:0000:0000:0000:0000:0000";

    private final Path root;
    private final Map<String, List<InetAddress>> addresses = new HashMap<>();

    public SysfsTree(Path root) {
        this.root = root;
        write("proc/sys/kernel/hostname", "node17");
        write("proc/sys/kernel/random/boot_id", "6d1f0c1e-0000-4000-8000-000000000001");
        link("proc/self/ns/net", Path.of("net:[4026531840]"));
    }

    public Inventory inventory() {
        return new Inventory(root, () -> addresses);
    }

    public Counters counters(Transport transport) {
        return new Counters(root, transport, name -> Optional.ofNullable(kinds.get(name)));
    }

    List<Nic> survey(Transport transport, String... include) {
        return inventory()
                .survey(0, new NicChoice(transport, List.of(include), List.of(), -1))
                .nics();
    }

    /** A healthy NDR card. */
    SysfsTree card(String name, String pciAddress, int ports) {
        String card = "sys/class/infiniband/" + name;
        write(card + "/fw_ver", "28.39.1002");
        write(card + "/node_guid", "a088:c203:00aa:" + pciAddress.substring(5, 7) + "00");
        link(card + "/device", function(pciAddress));
        for (int number = 1; number <= ports; number++) {
            String port = card + "/ports/" + number;
            write(port + "/state", "4: ACTIVE").write(port + "/phys_state", "5: LinkUp");
            write(port + "/rate", "400 Gb/sec (4X NDR)").write(port + "/link_layer", "InfiniBand");
            write(port + "/gids/0", "fe80:0000:0000:0000:a088:c203:00aa:0001").write(port + "/gids/1", EMPTY_GID);
            for (String counter : List.of("port_xmit_data", "port_rcv_data", "link_downed", "unicast_xmit_packets")) {
                write(port + "/counters/" + counter, "0");
            }
        }
        return this;
    }

    SysfsTree cards(String... names) {
        for (int i = 0; i < names.length; i++) {
            card(names[i], "0000:" + (10 + i) + ":00.0", 1);
        }
        return this;
    }

    SysfsTree softRoce(String name, String parent) {
        write("sys/class/infiniband/" + name + "/parent", parent);
        port(name, "state", "4: ACTIVE").port(name, "rate", "2.5 Gb/sec (1X SDR)");
        return port(name, "link_layer", "Ethernet");
    }

    SysfsTree virtualFunction(String pciAddress, String parentAddress) {
        pci(pciAddress, "current_link_width", "0").pci(pciAddress, "current_link_speed", "Unknown");
        return link("sys/devices/pci0000:00/" + pciAddress + "/physfn", function(parentAddress));
    }

    /** An interface with no device behind it, such as a veth. */
    SysfsTree virtualInterface(String name, String... ips) {
        addresses.put(name, Arrays.stream(ips).map(InetAddress::ofLiteral).toList());
        net(name, "operstate", "up").net(name, "carrier", "1").net(name, "carrier_down_count", "1");
        return net(name, "type", "1").net(name, "mtu", "9000").net(name, "speed", "10000");
    }

    SysfsTree ethernet(String name, String pciAddress, String... ips) {
        virtualInterface(name, ips).net(name, "speed", "100000");
        return link("sys/class/net/" + name + "/device", function(pciAddress));
    }

    SysfsTree stacked(String upper, String lower) {
        return link("sys/class/net/" + upper + "/lower_" + lower, Path.of("..", lower))
                .link("sys/class/net/" + lower + "/upper_" + upper, Path.of("..", upper));
    }

    /** Writes a file of a card's first port. */
    SysfsTree port(String card, String file, String text) {
        return write(portFile(card, file), text);
    }

    static String portFile(String card, String file) {
        return "sys/class/infiniband/" + card + "/ports/1/" + file;
    }

    public SysfsTree net(String name, String file, String text) {
        return write("sys/class/net/" + name + "/" + file, text);
    }

    SysfsTree pci(String address, String file, String text) {
        return write("sys/devices/pci0000:00/" + address + "/" + file, text);
    }

    public SysfsTree write(String file, String text) {
        return change(file, path -> Files.writeString(path, text + "\n"));
    }

    public SysfsTree link(String file, Path target) {
        return change(file, path -> Files.createSymbolicLink(path, target));
    }

    SysfsTree remove(String file) {
        return change(file, _ -> {});
    }

    /** A folder fails to read even for root, as a file does whose driver answers EINVAL. */
    SysfsTree unreadable(String file) {
        return change(file, Files::createDirectory);
    }

    SysfsTree unplugCard(String name) {
        return change("unplugged", path -> Files.move(root.resolve("sys/class/infiniband/" + name), path));
    }

    Path function(String address) {
        pci(address, "current_link_width", "16").pci(address, "max_link_width", "16");
        pci(address, "current_link_speed", "32.0 GT/s PCIe").pci(address, "max_link_speed", "32.0 GT/s PCIe");
        pci(address, "numa_node", "1");
        return root.resolve("sys/devices/pci0000:00/" + address);
    }

    private SysfsTree change(String file, Change change) {
        try {
            Path path = root.resolve(file);
            Files.createDirectories(path.getParent());
            Files.deleteIfExists(path);
            change.apply(path);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Change {
        void apply(Path path) throws IOException;
    }
}

package linkproof.hosts;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import linkproof.fabric.SysfsTree;
import linkproof.hosts.Card.Function;
import linkproof.hosts.Card.Lanes;

/** A server's cards, written out as the kernel would show them. Drivers number the devices in the order of the cards. */
public final class MadeUpHost {
    public final List<Card> cards = new ArrayList<>();

    private final int rank;
    private final Map<String, Integer> numbered = new HashMap<>();
    private SysfsTree tree;
    private Path root;
    private int devices;

    MadeUpHost(int rank) {
        this.rank = rank;
    }

    public int rank() {
        return rank;
    }

    public Card add(int bus) {
        cards.add(new Card(bus));
        return cards.getLast();
    }

    public Card at(int bus) {
        return cards.stream().filter(card -> card.bus == bus).findAny().orElseThrow();
    }

    public SysfsTree write(Path folder) {
        root = folder;
        tree = new SysfsTree(folder)
                .write("proc/sys/kernel/hostname", "node" + rank)
                .write("proc/self/limits", "Max locked memory  unlimited  unlimited  bytes");
        for (Card card : cards) {
            String place = bridges(card);
            for (int number = 0; number < card.functions.size(); number++) {
                function(card, number, place);
            }
        }
        for (Card card : cards) {
            for (int index = 0; index < card.first().virtualFunctions; index++) {
                virtualFunction(card, index);
            }
        }
        return tree;
    }

    /** Returns the folder of the port that the card is plugged into. */
    private String bridges(Card card) {
        String place = "sys/devices/pci0000:%02x".formatted(card.switchBus - 3);
        if (card.uplink != null) {
            place = pci(place, card.switchBus - 3, 1, 0, "0x060400", card.uplink, Card.GEN5);
            place = pci(place, card.switchBus - 2, 0, 0, "0x060400", card.uplink, Card.GEN5);
            if (card.gpu) {
                String port = pci(place, card.switchBus - 1, 31, 0, "0x060400", Card.GEN5, Card.GEN5);
                tree.write(pci(port, card.switchBus + 5, 0, 0, "0x030200", Card.GEN5, Card.GEN5) + "/vendor", "0x10de");
            }
        }
        return pci(place, card.switchBus - 1, card.bus - card.switchBus, 0, "0x060400", running(card), card.slot);
    }

    private static Lanes running(Card card) {
        return card.trained != null
                ? card.trained
                : new Lanes(
                        Math.min(card.most.width(), card.slot.width()), Math.min(card.most.speed(), card.slot.speed()));
    }

    private String pci(String parent, int bus, int device, int function, String type, Lanes now, Lanes most) {
        String address = "0000:%02x:%02x.%d".formatted(bus, device, function);
        String folder = parent + "/" + address;
        tree.write(folder + "/class", type).write(folder + "/vendor", "0x8086").write(folder + "/numa_node", "-1");
        tree.write(folder + "/current_link_width", "" + now.width())
                .write(folder + "/current_link_speed", now.speed() + ".0 GT/s PCIe");
        tree.write(folder + "/max_link_width", "" + most.width())
                .write(folder + "/max_link_speed", most.speed() + ".0 GT/s PCIe");
        tree.link("sys/bus/pci/devices/" + address, root.resolve(folder));
        return folder;
    }

    private void function(Card card, int number, String place) {
        Function function = card.functions.get(number);
        String folder = pci(
                place,
                card.bus,
                0,
                number,
                function.linkLayer.equals("InfiniBand") ? "0x020700" : "0x020000",
                running(card),
                card.most);
        tree.write(folder + "/vendor", card.vendor)
                .write(folder + "/device", card.model)
                .write(folder + "/vpd", card.vpd);
        if (card.driver != null) {
            tree.link(folder + "/driver", Path.of("../drivers/" + card.driver));
        }
        if (function.visible && card.driver != null) {
            device(
                    name(function.members.isEmpty() ? card.prefix : "mlx5_bond_"),
                    card,
                    function,
                    folder,
                    function.ports,
                    function.granted);
        }
        if (card.smi) {
            device(name("smi"), card, function, folder, 4, true);
        }
    }

    private void virtualFunction(Card card, int index) {
        String place = bridges(card);
        String folder = pci(place, card.bus, 1, index, "0x020000", new Lanes(0, 2), card.most);
        tree.write(folder + "/vendor", card.vendor)
                .link(folder + "/physfn", root.resolve(place + "/0000:%02x:00.0".formatted(card.bus)));
        device(name(card.prefix), card, card.first(), folder, 1, card.first().grantedVirtualFunction == index);
    }

    private String name(String prefix) {
        return prefix + (numbered.merge(prefix, 1, Integer::sum) - 1);
    }

    private void device(String name, Card card, Function function, String pciFolder, int ports, boolean granted) {
        String folder = "sys/class/infiniband/" + name;
        String verbs = "uverbs" + devices++;
        tree.link(folder + "/device", root.resolve(pciFolder)).write(folder + "/fw_ver", "28.39.1002");
        tree.write(folder + "/node_guid", "a088:c203:%04x:%04x".formatted(rank, devices));
        tree.write(folder + "/sys_image_guid", "a088:c203:%04x:%02x00".formatted(rank, card.cardBus));
        tree.write(folder + "/node_type", card.driver.equals("irdma") ? "4: RNIC" : "1: CA");
        tree.write("sys/class/infiniband_verbs/" + verbs + "/ibdev", name);
        if (granted) {
            tree.write("dev/infiniband/" + verbs, "");
        }
        for (int number = 1; number <= ports; number++) {
            port(folder + "/ports/" + number, function);
        }
        if (!function.members.isEmpty()) {
            bond(name.replace("mlx5_bond_", "bond"), folder + "/ports/1", function, pciFolder);
        }
    }

    private void port(String port, Function function) {
        tree.write(port + "/state", !function.cabled ? "1: DOWN" : function.subnetManager ? "4: ACTIVE" : "2: INIT");
        tree.write(port + "/phys_state", function.cabled ? "5: LinkUp" : "2: Polling");
        tree.write(port + "/rate", (function.cabled ? function.gigabits : 10) + " Gb/sec (4X)")
                .write(port + "/link_layer", function.linkLayer);
        tree.write(port + "/gids/0", "fe80:0000:0000:0000:a088:c203:00aa:0001");
        if (function.linkLayer.equals("Ethernet")) {
            tree.write(port + "/gid_attrs/types/0", "RoCE v2").write(port + "/gid_attrs/types/1", "RoCE v2");
            tree.write(
                    port + "/gids/1",
                    function.ipv4
                            ? "0000:0000:0000:0000:0000:ffff:0a%02x:%04x".formatted(devices, rank + 1)
                            : SysfsTree.EMPTY_GID);
        }
    }

    private void bond(String bond, String port, Function function, String pciFolder) {
        List<String> members = new ArrayList<>();
        for (boolean alive : function.members) {
            String member = bond + "p" + members.size();
            tree.net(member, "carrier", alive ? "1" : "0")
                    .net(member, "speed", alive ? function.gigabits + "000" : "-1");
            tree.link(
                    "sys/class/net/" + member + "/device",
                    root.resolve(pciFolder.replaceFirst("\\.0$", "." + members.size())));
            members.add(member);
        }
        tree.write(port + "/gid_attrs/ndevs/0", bond)
                .net(bond, "bonding/slaves", String.join(" ", members))
                .net(bond, "bonding/mode", "802.3ad 4");
    }
}

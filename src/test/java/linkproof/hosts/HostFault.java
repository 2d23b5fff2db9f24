package linkproof.hosts;

import static linkproof.hosts.HostLayout.BROADCOM;
import static linkproof.hosts.HostLayout.CONNECTX_8_XDR;
import static linkproof.hosts.HostLayout.CPU_NODE_WITH_A_SPARE_PORT;
import static linkproof.hosts.HostLayout.CPU_NODE_WITH_ETHERNET_TOO;
import static linkproof.hosts.HostLayout.DGX_H100;
import static linkproof.hosts.HostLayout.HDR_IN_PCIE_3;
import static linkproof.hosts.HostLayout.HGX_B200;
import static linkproof.hosts.HostLayout.ROCE_BOND;
import static linkproof.hosts.HostLayout.SOCKET_DIRECT;

import java.util.List;
import java.util.function.Consumer;
import linkproof.hosts.Card.Lanes;

/** Something wrong with three hosts of a layout, and the ids of the failures that it should give. */
public enum HostFault {
    LOST_CARD(DGX_H100, "preflight:absent/node1/0000:30:00.0", onOne(host -> host.cards.remove(host.at(0x30)))),
    LOST_CARD_WITH_NAMES(
            DGX_H100,
            "preflight:absent/node1/0000:30:00.0",
            onOne(host -> host.cards.remove(host.at(0x30))),
            "nics=" + DGX_H100.expected.replace(' ', ',')),
    LOST_CARD_WITH_ITS_NEIGHBOURS_NAME(
            DGX_H100,
            "preflight:absent/node1/0000:30:00.0",
            onOne(host -> host.cards.remove(host.at(0x30))),
            "nics=mlx5_4,mlx5_3"),
    LOST_CARD_WITH_A_GLOB(
            HGX_B200,
            "preflight:absent/node1/0000:30:00.0",
            onOne(host -> host.cards.remove(host.at(0x30))),
            "nics=mlx5_[4-6]"),
    LOST_CARD_WITH_EXCLUSIONS(
            DGX_H100,
            "preflight:absent/node1/0000:10:00.0",
            onOne(host -> host.cards.remove(host.at(0x10))),
            "exclude-nics=mlx5_4"),
    LOST_STORAGE_CARD(
            DGX_H100,
            "",
            onOne(host -> host.cards.remove(host.at(0x20))),
            "nics=" + DGX_H100.expected.replace(' ', ',')),
    LOST_DRIVER(DGX_H100, "preflight:absent/node1/0000:30:00.0", onOne(host -> host.at(0x30).driver = null)),
    LOST_GPU(DGX_H100, "", onOne(host -> host.at(0x30).gpu = false)),
    LOST_ONLY_COMPUTE_CARD(
            CPU_NODE_WITH_ETHERNET_TOO, "preflight:nic-count/node1", onOne(host -> host.cards.remove(host.at(0x30)))),
    DOWN_PORT(
            DGX_H100,
            "preflight:port-down/node1/mlx5_3",
            onOne(host -> host.at(0x30).uncabled())),
    DOWN_PORT_BESIDE_A_SPARE(
            CPU_NODE_WITH_A_SPARE_PORT,
            "preflight:port-down/node1/mlx5_0",
            onOne(host -> host.at(0x10).first().cabled = false)),
    DOWN_SOCKET_DIRECT_PORT(
            SOCKET_DIRECT, "preflight:port-down/node1/mlx5_0", onOne(host -> host.cards.forEach(Card::uncabled))),
    SLOW_PORT(
            DGX_H100, "preflight:rate/node1/mlx5_3", onOne(host -> host.at(0x30).first().gigabits = 200)),
    PORT_SET_TO_ETHERNET(
            DGX_H100,
            "preflight:link-layer/node1/mlx5_3",
            onOne(host -> host.at(0x30).first().linkLayer = "Ethernet")),
    DEAD_BOND_MEMBER(
            ROCE_BOND,
            "preflight:bond/node1/mlx5_bond_1",
            onOne(host -> host.at(0x30).first().members = List.of(true, false))),
    MISSING_BOND_MEMBER(
            ROCE_BOND,
            "preflight:bond/node1/mlx5_bond_1",
            onOne(host -> host.at(0x30).first().members = List.of(true))),
    NARROW_PCIE_SWITCH(DGX_H100, "preflight:pcie/node1/mlx5_3", onOne(host -> host.at(0x30).uplink = new Lanes(4, 8))),
    SLOWER_SLOT_THAN_ITS_PEERS(
            HDR_IN_PCIE_3, "preflight:pcie/node1/mlx5_0", onOne(host -> host.at(0x10).slot = new Lanes(8, 8))),
    HALF_OF_SOCKET_DIRECT(SOCKET_DIRECT, "preflight:pcie/node1/mlx5_0", onOne(host -> host.cards.removeLast())),
    LOST_ADDRESS(
            BROADCOM,
            "preflight:unusable/node1/bnxt_re1",
            onOne(host -> host.at(0x30).first().ipv4 = false)),
    CARD_NOT_GRANTED_TO_ONE_POD(
            BROADCOM,
            "preflight:absent/node1/bnxt_re1",
            onOne(host -> host.at(0x30).first().granted = false)),
    RAIL_DOWN(DGX_H100, "rail:port-down/rail1", onAll(host -> host.at(0x30).uncabled())),
    RAIL_SLOW(DGX_H100, "rail:rate/rail1", onAll(host -> host.at(0x30).first().gigabits = 200)),
    RAIL_WITHOUT_A_DRIVER(DGX_H100, "rail:unusable/rail7", onAll(host -> host.at(0x30).driver = null)),
    RAIL_DOWN_WITHOUT_GPUS(
            CONNECTX_8_XDR, "rail:port-down/rail1", onAll(host -> host.at(0x30).uncabled())),
    RAIL_WITH_HALF_OF_EACH_BOND(
            ROCE_BOND, "rail:bond/rail1", onAll(host -> host.at(0x30).first().members = List.of(false, true))),
    ONLY_RAIL_DOWN_BESIDE_ETHERNET(
            CPU_NODE_WITH_ETHERNET_TOO,
            "rail:port-down/rail0",
            onAll(host -> host.at(0x30).uncabled())),
    NO_SUBNET_MANAGER(
            CPU_NODE_WITH_ETHERNET_TOO,
            "rail:port-down/rail0",
            onAll(host -> host.at(0x30).first().subnetManager = false)),
    X8_IN_AN_X16_SLOT_EVERYWHERE(
            DGX_H100,
            "preflight:pcie/node0/mlx5_3 preflight:pcie/node1/mlx5_3 preflight:pcie/node2/mlx5_3",
            onAll(host -> host.at(0x30).trained = new Lanes(8, 32)));

    public final List<String> failures;

    /** As {@code key=value}. */
    public final List<String> settings;

    private final HostLayout layout;
    private final Consumer<List<MadeUpHost>> damage;

    HostFault(HostLayout layout, String failures, Consumer<List<MadeUpHost>> damage, String... settings) {
        this.layout = layout;
        this.failures = failures.isEmpty() ? List.of() : List.of(failures.split(" "));
        this.damage = damage;
        this.settings = List.of(settings);
    }

    public List<MadeUpHost> hosts() {
        List<MadeUpHost> hosts = layout.hosts(3);
        damage.accept(hosts);
        return hosts;
    }

    private static Consumer<List<MadeUpHost>> onOne(Consumer<MadeUpHost> damage) {
        return hosts -> damage.accept(hosts.get(1));
    }

    private static Consumer<List<MadeUpHost>> onAll(Consumer<MadeUpHost> damage) {
        return hosts -> hosts.forEach(damage);
    }
}

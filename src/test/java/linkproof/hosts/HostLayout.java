package linkproof.hosts;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import linkproof.hosts.Card.Lanes;

/** Servers that people have, each healthy, with the NICs that a run with no flags should measure on the first node. */
public enum HostLayout {
    DGX_H100("mlx5_0 mlx5_3 mlx5_4 mlx5_5 mlx5_6 mlx5_9 mlx5_10 mlx5_11", 4, host -> {
        for (int bus : eight()) {
            host.add(bus).infiniBand(400).besideAGpu();
            if (bus == 0x10 || bus == 0x90) {
                host.add(bus + 0x10).infiniBand(400).ethernet(100);
            }
        }
    }),
    HGX_H100("mlx5_0 mlx5_3 mlx5_4 mlx5_5 mlx5_6 mlx5_9 mlx5_10 mlx5_11", 4, host -> {
        for (int bus : eight()) {
            host.add(bus).infiniBand(400).besideAGpu();
            if (bus == 0x10 || bus == 0x90) {
                host.add(bus + 1)
                        .ethernet(100)
                        .ethernet(100)
                        .uncabled()
                        .model("0x101d", Card.GEN4)
                        .besideAGpu()
                        .switchBus = bus;
            }
        }
    }),
    HGX_B200(names("mlx5_", 4, 12), 4, host -> {
        host.add(0x08)
                .infiniBand(100)
                .infiniBand(100)
                .infiniBand(100)
                .infiniBand(100)
                .model("0x1021", new Lanes(2, 8));
        eight().forEach(bus -> host.add(bus).infiniBand(400).besideAGpu());
    }),
    NVSWITCHES_BESIDE_ONE_SLOW_NIC("mlx5_4", 4, host -> {
        host.add(0x08).infiniBand(100).infiniBand(100).infiniBand(100).infiniBand(100).vpd = "SMDL=SW_MNG";
        host.add(0x10).ethernet(200);
    }),
    CONNECTX_8_XDR(
            names("mlx5_", 0, 4),
            16,
            host -> eight().subList(0, 4).forEach(bus -> {
                Card card = host.add(bus).infiniBand(800).model("0x1023", new Lanes(16, 64));
                card.slot = card.most;
                card.smi = true;
            })),
    MULTI_PLANE_ROCE(
            "mlx5_0:1 mlx5_0:2", 10, host -> host.add(0x10).ethernet(200).with(port -> port.ports = 12)),
    CPU_NODE_WITH_A_SPARE_PORT(
            "mlx5_0", 1, host -> host.add(0x10).infiniBand(200).infiniBand(200).uncabled()),
    CPU_NODE_WITH_ETHERNET_TOO("mlx5_2", 4, host -> {
        host.add(0x10).ethernet(25).ethernet(25).uncabled().model("0x1015", new Lanes(8, 8));
        host.add(0x30).infiniBand(100).model("0x101b", Card.GEN4);
        host.add(0x50).ethernet(100).uncabled().ethernet(100).uncabled().model("0x101d", Card.GEN4);
    }),
    HDR_IN_PCIE_3("mlx5_0", 0, host -> host.add(0x10).infiniBand(200).model("0x101b", Card.GEN4).slot = Card.GEN3),
    SOCKET_DIRECT("mlx5_0", 1, host -> {
        host.add(0x10).infiniBand(200).model("0x101b", new Lanes(8, 16));
        host.add(0x90).infiniBand(200).model("0x101b", new Lanes(8, 16)).cardBus = 0x10;
    }),
    ROCE_BOND(
            names("mlx5_bond_", 0, 2),
            0,
            host -> eight().subList(0, 2)
                    .forEach(bus -> host.add(bus)
                            .ethernet(200)
                            .with(port -> port.members = List.of(true, true))
                            .ethernet(200)
                            .with(port -> port.visible = false)
                            .besideAGpu())),
    /** Each node's pod has another two of the cards. */
    POD_WITH_A_SHARED_PLUGIN(
            "mlx5_0 mlx5_1",
            6,
            host -> eight().forEach(bus -> host.add(bus)
                    .infiniBand(400)
                    .with(port -> port.granted = (host.cards.size() - 1) / 2 == host.rank())
                    .besideAGpu())),
    POD_WITH_SR_IOV(
            "mlx5_2 mlx5_6",
            8,
            host -> eight().subList(0, 2)
                    .forEach(bus -> host.add(bus)
                            .ethernet(400)
                            .with(port -> {
                                port.granted = false;
                                port.virtualFunctions = 4;
                                port.grantedVirtualFunction = host.rank();
                            })
                            .besideAGpu())),
    BROADCOM(
            names("bnxt_re", 0, 4),
            0,
            host -> eight().subList(0, 4)
                    .forEach(bus -> host.add(bus)
                            .ethernet(400)
                            .maker("bnxt_re", "bnxt_en", "0x14e4")
                            .besideAGpu())),
    AWS_EFA("no reliable connections", -1, host -> foreign(host, "rdmap", "efa", "0x1d0f")),
    AMD_POLLARA("no shared receive queue", -1, host -> foreign(host, "ionic_", "ionic", "0x1dd8")),
    IWARP("iWARP", -1, host -> foreign(host, "irdma", "irdma", "0x8086"));

    /** The names, or the reason why UCX cannot use them. */
    public final String expected;

    public final int leftOut;
    private final Consumer<MadeUpHost> build;

    HostLayout(String expected, int leftOut, Consumer<MadeUpHost> build) {
        this.expected = expected;
        this.leftOut = leftOut;
        this.build = build;
    }

    public boolean isUsable() {
        return leftOut >= 0;
    }

    public List<MadeUpHost> hosts(int count) {
        List<MadeUpHost> hosts =
                IntStream.range(0, count).mapToObj(MadeUpHost::new).toList();
        hosts.forEach(build);
        return hosts;
    }

    /** Beside a storage card that UCX could use. */
    private static void foreign(MadeUpHost host, String prefix, String driver, String vendor) {
        eight().subList(0, 2)
                .forEach(bus -> host.add(bus)
                        .ethernet(400)
                        .maker(prefix, driver, vendor)
                        .besideAGpu());
        host.add(0x90).ethernet(100);
    }

    /** The buses of the compute cards, in rail order. */
    private static List<Integer> eight() {
        return IntStream.range(0, 8).mapToObj(rail -> 0x10 + 0x20 * rail).toList();
    }

    private static String names(String prefix, int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> prefix + number).collect(Collectors.joining(" "));
    }
}

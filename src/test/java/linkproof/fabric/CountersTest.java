package linkproof.fabric;

import static linkproof.fabric.SysfsTree.portFile;
import static linkproof.fabric.Transport.RDMA;
import static linkproof.fabric.Transport.TCP;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import linkproof.Json;
import linkproof.fabric.Counters.Traffic;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountersTest {
    private static final String SENT = "counters/port_xmit_data";

    private final SysfsTree tree;

    CountersTest(@TempDir Path root) {
        tree = new SysfsTree(root);
    }

    @Test
    void broadcomCountsBytesAndLossUnderNamesOfItsOwn() {
        tree.cards("bnxt_re0").remove(SysfsTree.portFile("bnxt_re0", SENT));
        List.of("tx_bytes", "rx_bytes", "to_retransmits", "seq_err_naks_rcvd")
                .forEach(name -> tree.port("bnxt_re0", "hw_counters/" + name, "10"));

        Map<String, Traffic> traffic = during(RDMA, "bnxt_re0", () -> {
            tree.port("bnxt_re0", "hw_counters/tx_bytes", "5010").port("bnxt_re0", "hw_counters/rx_bytes", "74");
            tree.port("bnxt_re0", "hw_counters/to_retransmits", "12")
                    .port("bnxt_re0", "hw_counters/seq_err_naks_rcvd", "13");
        });

        assertThat(traffic)
                .containsEntry(
                        "bnxt_re0", new Traffic(5000L, 64L, Map.of("to_retransmits", 2L, "seq_err_naks_rcvd", 3L)));
    }

    @Test
    void theBytesOfBothFunctionsOfSocketDirectAddUp() {
        tree.cards("mlx5_0", "mlx5_1");
        List.of("mlx5_0", "mlx5_1")
                .forEach(card -> tree.write("sys/class/infiniband/" + card + "/sys_image_guid", "a088:c203:00aa:0001"));

        assertThat(during(
                        RDMA, "mlx5_0", () -> tree.port("mlx5_0", SENT, "1000").port("mlx5_1", SENT, "500")))
                .isEqualTo(Map.of("mlx5_0", new Traffic(6000L, 0L, Map.of())));
    }

    @Test
    void everyPortCountsBytesAndThoseInUseCountTheErrorsThatRose() {
        for (String card : List.of("mlx5_0", "mlx5_1")) {
            tree.cards(card).port(card, "counters/symbol_error", "5").port(card, "hw_counters/np_cnp_sent", "9");
            tree.port(card, "counters/port_rcv_errors", "8");
        }

        Map<String, Traffic> traffic = during(RDMA, "mlx5_0", () -> {
            tree.port("mlx5_0", SENT, "1000").port("mlx5_0", "counters/port_rcv_data", "10");
            tree.port("mlx5_0", "counters/symbol_error", "7").port("mlx5_0", "hw_counters/np_cnp_sent", "109");
            tree.port("mlx5_1", SENT, "25").port("mlx5_1", "counters/symbol_error", "6");
        });

        assertThat(traffic)
                .isEqualTo(Map.of(
                        "mlx5_0", new Traffic(4000L, 40L, Map.of("symbol_error", 2L, "np_cnp_sent", 100L)),
                        "mlx5_1", new Traffic(100L, 0L, Map.of())));
    }

    @ParameterizedTest
    @CsvSource({
        "true,  4294967000,  4294967295, 1180",
        "true,  500,         400,",
        "true,  N/A (no PMA), 400,",
        "true,  500,         18446744073709551615,",
        "true,  500,         9223372036854775807,",
        "false, 500,         600,        400",
        "false, 500,         4294967295,",
        "false, 4294967295,  4294967295,",
        "false, 4000000000,  4000000100,",
        "false, 5000000000,  5000000100, 400"
    })
    void aCounterThatCannotBeTrustedGivesNoFigure(boolean surely64Bits, String before, String after, Long bytes) {
        tree.cards("mlx5_0").port("mlx5_0", SENT, before);
        if (!surely64Bits) {
            tree.remove(portFile("mlx5_0", "counters/unicast_xmit_packets"));
        }

        assertThat(during(RDMA, "mlx5_0", () -> tree.port("mlx5_0", SENT, after))
                        .get("mlx5_0"))
                .isEqualTo(new Traffic(bytes, 0L, Map.of()));
    }

    @Test
    void aNicInUseThatVanishesStillHasAnEntryWhichSurvivesJson() throws IOException {
        tree.cards("mlx5_0");

        Traffic traffic =
                during(RDMA, "mlx5_0", () -> tree.unplugCard("mlx5_0")).get("mlx5_0");

        assertThat(traffic).isEqualTo(new Traffic(null, null, Map.of()));
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(traffic), Traffic.class))
                .isEqualTo(traffic);
    }

    @Test
    void theTwoPortsOfACardCountApart() {
        tree.card("mlx4_0", "0000:4b:00.0", 2);

        Map<String, Traffic> traffic =
                during(RDMA, "mlx4_0:2", () -> tree.write("sys/class/infiniband/mlx4_0/ports/2/" + SENT, "8"));

        assertThat(traffic.get("mlx4_0:1").sentBytes()).isZero();
        assertThat(traffic.get("mlx4_0:2").sentBytes()).isEqualTo(32);
    }

    @Test
    void bystandersAreNotReadWhenThereAreVeryMany() {
        tree.cards(IntStream.range(0, Counters.MOST_BYSTANDERS + 2)
                .mapToObj(i -> "mlx5_" + i)
                .toArray(String[]::new));

        assertThat(during(RDMA, "mlx5_3", () -> {})).containsOnlyKeys("mlx5_3");
    }

    @Test
    void softRoceCountsTheBytesOfItsParentInterface() {
        tree.softRoce("rxe0", "veth0");
        interfaces(100, 200, 0);

        assertThat(during(RDMA, "rxe0", () -> interfaces(1100, 2200, 1)))
                .isEqualTo(Map.of("rxe0", new Traffic(2000L, 1000L, Map.of())));
    }

    @Test
    void tcpCountsEveryInterfaceAndTheDropsOfThoseInUse() {
        tree.virtualInterface("veth0", "10.0.0.1");
        interfaces(100, 200, 0);

        assertThat(during(TCP, "veth0", () -> interfaces(1100, 2200, 3)))
                .isEqualTo(Map.of(
                        "veth0", new Traffic(2000L, 1000L, Map.of("tx_dropped", 3L)),
                        "enp1s0f0np0", new Traffic(2000L, 1000L, Map.of())));
    }

    private void interfaces(long received, long sent, long dropped) {
        String columns = received + "  7  0  0  0  0  0  0  " + sent + "  9  0  " + dropped + "  0  0  0  0";
        tree.write(
                "proc/self/net/dev",
                "Inter-|   Receive   |  Transmit\n face |bytes packets\n veth0: " + columns + "\nenp1s0f0np0:"
                        + columns);
    }

    private Map<String, Traffic> during(Transport transport, String nic, Runnable step) {
        List<Nic> inUse = tree.survey(transport, nic);
        Counters counters = tree.counters(transport);
        Counters.Snapshot before = counters.snapshot(inUse);
        step.run();
        return counters.snapshot(inUse).since(before);
    }
}

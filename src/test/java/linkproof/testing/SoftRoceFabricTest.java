package linkproof.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@InGuest
@Tag("long")
class SoftRoceFabricTest {
    private static final int MESSAGE_BYTES = 1 << 18;

    @AutoClose
    private static TestFabric fabric;

    @BeforeAll
    static void boot() {
        fabric = TestFabric.softRoce(2, 2);
    }

    @ParameterizedTest
    @EnumSource
    void verbsCrossRailsThroughTheTwoNicsNamed(Ucx ucx) {
        Link from = fabric.link(0, 1);
        Link to = fabric.link(1, 0);
        long sent = from.sentBytes();
        long received = to.receivedBytes();
        new Perftest(fabric, ucx, Map.of())
                .bytesPerSecond(from, to, "-t", "ucp_put_bw", "-s", "" + MESSAGE_BYTES, "-n", "4", "-w", "1");
        assertThat(from.sentBytes() - sent).isGreaterThan(4 * MESSAGE_BYTES);
        assertThat(to.receivedBytes() - received).isGreaterThan(4 * MESSAGE_BYTES);
    }

    @Test
    void aNodeHasItsOwnNameAndWritesWhereTheTestReads() {
        assertThat(fabric.start(1, Map.of(), "hostname").await()).isEqualTo(new Outcome(0, "node1\n", ""));
    }

    @Test
    void faultsReachTheDevicesUntilReset() {
        fabric.link(1, 0).blackHole();
        fabric.link(1, 1).down();
        fabric.link(0, 1).remove();
        assertThat(Datagrams.arrive(fabric, fabric.link(0, 0), fabric.link(1, 0)))
                .isFalse();
        assertThat(fabric.shell("rdma link")).contains("rxe1_1/1 state DOWN").doesNotContain("rxe0_1");

        fabric.reset();
        assertThat(Datagrams.arrive(fabric, fabric.link(0, 0), fabric.link(1, 0)))
                .isTrue();
        assertThat(fabric.shell("rdma link").lines()).hasSize(4).allMatch(port -> port.contains("state ACTIVE"));
        assertThat(fabric.processes()).isEmpty();
    }
}

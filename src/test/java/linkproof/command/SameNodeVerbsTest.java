package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import linkproof.testing.Outcome;
import linkproof.testing.Ranks;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import linkproof.testing.Ucx;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What only verbs can show, on one rank whose two Soft-RoCE devices meet each other. */
@Tag("system")
class SameNodeVerbsTest {
    private static TestFabric fabric;

    @BeforeAll
    static void boot() {
        for (Ucx ucx : Ucx.values()) {
            ucx.prefix();
        }
        fabric = TestFabric.softRoce(1, 2);
    }

    @AfterAll
    static void shutDown() {
        if (fabric != null) {
            fabric.close();
        }
    }

    @ParameterizedTest
    @EnumSource
    void writesReadsLoadsAndPingPongsAreOneSidedOnEachUcx(Ucx ucx) throws IOException {
        Path preset = Files.writeString(fabric.scratch().resolve(ucx + ".toml"), """
                stage = [
                  {name = "write", pattern = "tournament", iterations = 4},
                  {name = "read", pattern = "tournament", iterations = 4, op = "read"},
                  {name = "load", pattern = "tournament", size = "64K", bidirectional = true},
                  {name = "latency", pattern = "tournament", size = "64K", iterations = 4, measure = "latency"},
                ]
                """);
        long before = messagesReceived();

        var report = Printed.by(sameNode(preset.toString()).ucx(ucx).startAll().await(), 0);

        assertThat(report.rows())
                .hasSize(8)
                .allMatch(row -> row.text("path").equals("proven")
                        && row.text("transport").equals("rdma"));
        assertThat(report.json().at("/inventory/0/ucx_version").asText()).isEqualTo(ucx.toString());
        assertThat(report.json().at("/inventory/0/nics/0/mtu").asInt()).isEqualTo(4096);
        assertThat(messagesReceived() - before)
                .as("emulating 8M would take a thousand 8K messages")
                .isLessThan(200);
    }

    @Test
    void anOperationThatUcxWouldEmulateIsRefused() {
        Outcome outcome = sameNode("nicp2p --op read")
                .environment(Map.of("UCX_RC_MAX_GET_ZCOPY", "0", "UCX_MAX_RMA_RAILS", "0"))
                .startAll()
                .await();

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.err()).contains("emulate each read");
    }

    @Test
    void pathsAreRefusedWithTheVersionThatTheyNeed() {
        Outcome outcome =
                sameNode("nicp2p --paths 2").ucx(Ucx.V1_18_1).startAll().await();

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.err()).contains("needs UCX 1.21");
    }

    @Test
    void pathsTrafficClassAndServiceLevelReachTheWireAboveTheSitesSettings() {
        String index = fabric.shell("cat /sys/class/net/eth0_0/ifindex").strip();
        String script =
                Path.of("src/test/fabric/roce-headers.pl").toAbsolutePath().toString();
        try (Running tap = fabric.start(0, Map.of(), "perl", script, index)) {
            tap.awaitUntil("it listened", () -> !tap.out().isEmpty());

            Outcome outcome = fabric.ranks(
                            ("nicp2p 64K --same-node --iterations 20 --paths 4 --gid-index 1 --traffic-class 104 --service-level 3 "
                                            + VerbsContractTest.GUEST_PATIENCE)
                                    .split(" "))
                    .environment(Map.of("UCX_RC_VERBS_TRAFFIC_CLASS", "32", "UCX_LOG_LEVEL", "debug"))
                    .startAll()
                    .await();

            assertThat(outcome.status()).as("%s", outcome.out()).isZero();
            assertThat(outcome.out()).contains("GID index: 1; traffic class: 104; service level: 3", "4 paths");
            List<String> kinds = tap.out().lines().skip(1).toList();
            assertThat(kinds)
                    .as("type of service and source port")
                    .hasSize(4)
                    .allMatch(kind -> kind.startsWith("104 "));
            // Soft-RoCE derives the port from the queue pair's number. Hardware derives it from the flow label.
            assertThat(outcome.err()
                            .lines()
                            .filter(line -> line.contains("ah_attr") && line.contains(" sl=3 "))
                            .map(line -> line.replaceFirst(".*(flow_label=\\w+).*", "$1"))
                            .distinct())
                    .hasSize(4);
        }
    }

    private static Ranks sameNode(String run) {
        return fabric.ranks(Printed.asking(run + " --same-node " + VerbsContractTest.GUEST_PATIENCE));
    }

    /** Two-sided messages, which one-sided operations are not. */
    private static long messagesReceived() {
        return fabric.shell("cat /sys/class/infiniband/*/ports/1/hw_counters/rdma_recvs")
                .lines()
                .mapToLong(Long::parseLong)
                .sum();
    }
}

package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import linkproof.command.Printed.Row;
import linkproof.testing.Ranks;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds on every transport, shown on 3 nodes of 2 NICs. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class TransferContract {
    protected TestFabric fabric;

    protected abstract TestFabric build();

    /** The timeouts that suit the fabric's speed. */
    protected abstract String patience();

    @BeforeAll
    void buildFabric() {
        fabric = build();
    }

    @AfterEach
    void mendFabric() {
        fabric.reset();
    }

    @AfterAll
    void closeFabric() {
        if (fabric != null) {
            fabric.close();
        }
    }

    /** Speed is not what these cases are about, and that of an unshaped link is that of the CPUs. */
    protected Ranks nicp2p(String options) {
        return fabric.ranks(Printed.asking("nicp2p --tolerance off " + patience() + " " + options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"write", "read"})
    void everyPairIsMeasuredOnceAndProvenWhateverTheAmbientUcxSettings(String op) {
        var misleading = Map.of("UCX_TLS", "sm,self", "UCX_NET_DEVICES", "lo", "UCX_MM_FIFO_SIZE", "128");
        var report = Printed.by(
                nicp2p("256K --iterations 3 --op " + op)
                        .environment(misleading)
                        .startAll()
                        .await(),
                0);

        assertThat(report.rows()).hasSize(24).allSatisfy(row -> {
            assertThat(row.status()).isEqualTo("ok");
            assertThat(row.text("op")).isEqualTo(op);
            assertThat(row.text("transport")).isEqualTo(fabric.transport());
            assertThat(row.text("path")).isEqualTo("proven");
            assertThat(row.text("bytes")).isEqualTo("786432");
            assertThat(row.json().at("/completion_ns/max").asLong())
                    .isGreaterThanOrEqualTo(row.json().at("/completion_ns/p50").asLong())
                    .isPositive();
        });
        assertThat(report.rows()).extracting(row -> row.src() + ">" + row.dst()).doesNotHaveDuplicates();
        assertThat(report.rows()).extracting(Row::bandwidth).isSortedAccordingTo(Comparator.reverseOrder());
        assertThat(report.json().at("/inventory/1/ucx_settings").toString())
                .contains("UCX_MM_FIFO_SIZE")
                .doesNotContain("UCX_TLS");
        assertThat(fabric.links())
                .hasSize(6)
                .allSatisfy(link -> assertThat(link.sentBytes()).isGreaterThan(4 * 786_432L));
    }

    @Test
    void aPortThatIsDownKeepsItsRailAndCostsOnlyItsOwnPairs() {
        fabric.link(1, 0).down();

        var report =
                Printed.by(nicp2p("64K --pairs rail --duration 20ms").startAll().await(), 1);

        assertThat(report.rows(row -> row.touches("1.0"))).hasSize(4).allSatisfy(row -> {
            assertThat(row.status()).isEqualTo("skipped");
            assertThat(row.hasBandwidth()).isFalse();
        });
        assertThat(report.rows(row -> !row.touches("1.0")))
                .hasSize(8)
                .allMatch(row -> row.status().equals("ok"));
        assertThat(report.findings()).singleElement().asString().contains("port-down node1 " + fabric.nic(1, 0));
    }

    @Test
    @Tag("long")
    void aBlackHoledNicIsUnreachableAndTheRunGoesOn() {
        fabric.link(2, 1).blackHole();

        var report = Printed.by(
                nicp2p("64K --pairs rail --parallel --duration 20ms").startAll().await(), 1);

        assertThat(report.rows(row -> row.touches("2.1")))
                .hasSize(4)
                .noneMatch(Row::hasBandwidth)
                .anyMatch(row -> row.status().equals("unreachable"));
        assertThat(report.rows(row -> !row.touches("2.1")))
                .hasSize(8)
                .allMatch(row -> row.status().equals("ok"));
        assertThat(report.findings()).containsExactly("nic unreachable node2 " + fabric.nic(2, 1) + " both");
    }

    @Test
    void aLinkThatGoesDownInMidTransferIsNamedAndTheRestIsMeasured() {
        Ranks ranks = nicp2p("64K --pairs rail --parallel --duration 1s").startAll();
        var link = fabric.link(1, 1);
        ranks.rank(0).awaitUntil("the link carried data", () -> {
            // In the guest, asking more often would take the one CPU from the ranks.
            LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            return link.sentBytes() + link.receivedBytes() > 200_000;
        });
        link.down();

        var report = Printed.by(ranks.await(), 1);

        assertThat(report.findings()).singleElement().asString().contains("nic port-down node1 " + fabric.nic(1, 1));
        assertThat(report.rows(row -> !row.touches("1.1")))
                .hasSize(8)
                .allMatch(row -> row.status().equals("ok"));
    }
}

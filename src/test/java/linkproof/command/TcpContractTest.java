package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.Map;
import linkproof.testing.Link;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("timed")
class TcpContractTest extends TransferContract {
    @Override
    protected TestFabric build() {
        return TestFabric.emulated(3, 2);
    }

    @Override
    protected String patience() {
        return "--stall-timeout 2s";
    }

    @Test
    void shapedLinksReadTheirOwnRateThoughUcxIsToldToUseSharedMemory() throws Exception {
        fabric.shape(400);
        fabric.link(1, 1).shape(100);
        Files.writeString(
                fabric.scratch().resolve("ucx.conf"), "# site\r\nUCX_NET_DEVICES=nic0\r\nUCX_TCP_MAX_POLL = 8\r\n");
        var ambient =
                Map.of("UCX_TLS", "sm,self", "UCX_CONFIG_DIR", fabric.scratch().toString());

        var report = Printed.by(
                nicp2p("--pairs rail --parallel")
                        .environment(ambient)
                        .startAll()
                        .await(),
                0);
        Files.delete(fabric.scratch().resolve("ucx.conf"));

        assertThat(report.rows()).hasSize(12).allSatisfy(row -> {
            double ceiling = Link.payloadCeiling(row.touches("1.1") ? 100 : 400);
            assertThat(row.bandwidth() / ceiling).isBetween(0.3, 1.05);
        });
        assertThat(report.json()
                        .at("/inventory/0/ucx_settings/UCX_TCP_MAX_POLL")
                        .asText())
                .isEqualTo("8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"write", "read"})
    void aLinkTooSlowForOneMessageNeitherStretchesTheRunNorLooksStalled(String op) {
        fabric.link(0, 0).shape(2);

        var report = Printed.by(
                nicp2p("16M --pairs rail --parallel --op " + op).startAll().await(), 0);

        assertThat(report.rows(row -> row.touches("0.0"))).hasSize(4).allSatisfy(row -> {
            assertThat(row.json().get("seconds").asDouble())
                    .as("one whole message takes 70 s")
                    .isLessThan(2);
            assertThat(row.json().get("piece_bytes").asLong()).isLessThan(1 << 20);
            assertThat(row.bandwidth() / Link.payloadCeiling(2)).isBetween(0.3, 1.2);
        });
    }

    @Test
    void aMissingSourceRuleIsNamedBeforeTheRunAndCostsOnlyThatNic() {
        fabric.link(2, 1).deleteSourceRule();

        var report = Printed.by(nicp2p("--duration 20ms").startAll().await(), 1);

        assertThat(report.rows(row -> row.touches("2.1")))
                .hasSize(8)
                .allMatch(row -> row.status().equals("wrong-path") && !row.hasBandwidth());
        assertThat(report.rows(row -> !row.touches("2.1")))
                .hasSize(16)
                .allMatch(row -> row.status().equals("ok"));
        assertThat(report.findings()).singleElement().asString().contains("wrong-path node2 nic1");
        assertThat(report.json().at("/findings/0/message").asText())
                .contains("ip rule add from " + fabric.link(2, 1).address());
    }

    @Test
    void noTransferAmongOthersGetsAFigureOnceItsSourceRuleHasGone() {
        assertNoFigureOnceTheSourceRuleHasGone("--parallel");
    }

    @Test
    @Tag("long")
    void noTransferOnItsOwnGetsAFigureOnceItsSourceRuleHasGone() {
        assertNoFigureOnceTheSourceRuleHasGone("--no-parallel");
    }

    private void assertNoFigureOnceTheSourceRuleHasGone(String steps) {
        fabric.shape(800);
        Link link = fabric.link(2, 1);
        link.shapeSending(50);
        var ranks = nicp2p("--pairs rail --duration 600ms " + steps).startAll();
        ranks.rank(0).awaitUntil("node2 nic1 began to send", () -> link.sentBytes() > 1_500_000);
        link.deleteSourceRule();

        var report = Printed.by(ranks.await(), 1);

        assertThat(report.rows(row -> row.src().equals("2.1")))
                .hasSize(2)
                .anyMatch(row -> row.status().equals("wrong-path"))
                .allMatch(row -> !row.hasBandwidth() || row.bandwidth() < 1.05 * Link.payloadCeiling(50));
        assertThat(report.rows(row -> !row.src().equals("2.1")))
                .hasSize(10)
                .allMatch(row -> row.status().equals("ok"));
    }

    /** No route of the sender's is wrong here, so only the receiver's counters can tell. */
    @Test
    void bytesThatArriveOnAnotherNicAreCaughtByTheCountersWhichNameIt() {
        assertCaughtByTheCounters("--parallel");
    }

    @Test
    @Tag("long")
    void soAreThoseOfATransferOnItsOwn() {
        assertCaughtByTheCounters("--no-parallel");
    }

    private void assertCaughtByTheCounters(String steps) {
        fabric.shell("ip -n switch route add " + fabric.link(1, 1).address() + "/32 via "
                + fabric.link(1, 0).address());

        var report = Printed.by(
                nicp2p("--pairs rail --iterations 8 " + steps).startAll().await(), 1);

        assertThat(report.rows(row -> row.dst().equals("1.1"))).hasSize(2).allSatisfy(row -> {
            assertThat(row.status()).isEqualTo("wrong-path");
            assertThat(row.text("path")).isEqualTo("wrong");
            assertThat(row.hasBandwidth()).isFalse();
            assertThat(row.text("detail")).contains("node1 nic1 received", "nic0 received");
            assertThat(row.json().get("attempts").size())
                    .as("it was run again alone")
                    .isGreaterThanOrEqualTo(2);
        });
        assertThat(report.rows(row -> !row.dst().equals("1.1")))
                .hasSize(10)
                .allMatch(row -> row.status().equals("ok"));
    }

    @Test
    void severalPathsAreSeveralConnections() {
        var ranks = nicp2p("--pairs rail --parallel --paths 3 --duration 300ms").startAll();
        String connections =
                "on 0 ss -Htn state established src " + fabric.link(0, 0).address();
        ranks.rank(0)
                .awaitUntil(
                        "three were open",
                        () -> fabric.shell(connections).lines().count() >= 3);

        assertThat(Printed.by(ranks.await(), 0).rows()).hasSize(12);
    }

    @Test
    void sameNodePairsAreRefused() {
        Outcome outcome = nicp2p("--same-node").start(0).await();

        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("short-cuts");
    }
}

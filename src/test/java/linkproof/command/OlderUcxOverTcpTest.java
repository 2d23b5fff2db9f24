package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import linkproof.testing.Ucx;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("system")
class OlderUcxOverTcpTest {
    @ParameterizedTest
    @CsvSource({
        "V1_13_1, 1, nicp2p --op write",
        "V1_13_1, 1, nicp2p --op read --paths 2",
        "V1_18_1, 2, nicp2p --op write",
        "V1_18_1, 2, nicp2p --op read --paths 2"
    })
    void transfersAreMeasuredAndProven(Ucx ucx, int nics, String run) {
        try (var fabric = TestFabric.emulated(2, nics)) {
            var report = Printed.by(
                    fabric.ranks(Printed.asking(run + " --duration 20ms --tolerance off"))
                            .ucx(ucx)
                            .startAll()
                            .await(),
                    0);

            assertThat(report.rows())
                    .hasSize(2 * nics * nics)
                    .allMatch(row -> row.text("path").equals("proven"));
            assertThat(report.json().at("/inventory/1/ucx_version").asText()).isEqualTo(ucx.toString());
        }
    }

    @Test
    void aUcxThatCannotHoldTcpToOneOfSeveralNicsIsRefusedWithTheVersionThatCan() {
        try (var fabric = TestFabric.emulated(2, 2)) {
            Outcome outcome = fabric.ranks("nicp2p").ucx(Ucx.V1_13_1).startAll().await();

            assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
            assertThat(outcome.err()).contains("needs UCX 1.18", "1.13.1");
        }
    }
}

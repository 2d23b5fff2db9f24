package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.testing.InGuest;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@InGuest
@Tag("long")
class PresetsOnVerbsTest {
    @Test
    void ringAndLatencyRunOnSoftRoce() {
        try (var fabric = TestFabric.softRoce(2, 1)) {
            var ring = run(fabric, "ring 64K --alone 1");
            var latency = run(fabric, "latency");

            assertThat(ring.rows())
                    .hasSize(2)
                    .allMatch(row -> row.hasBandwidth() && row.text("path").equals("proven"));
            assertThat(ring.steps()).isEqualTo(1);
            assertThat(latency.rows())
                    .hasSize(2)
                    .allMatch(row -> row.json().at("/latency_ns/p50").asLong() > 0);
        }
    }

    private static Printed run(TestFabric fabric, String commandLine) {
        return Printed.by(
                fabric.launch(Printed.asking(commandLine + " " + VerbsContractTest.GUEST_PATIENCE))
                        .awaitAll()
                        .getFirst(),
                0);
    }
}

package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.testing.Linkproof;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moves and checks real GPU memory between two local ranks. It fails where there is no GPU. */
@Tag("gpu")
class RealGpuTest {
    @ParameterizedTest
    @ValueSource(strings = {"--memory gpu", "--memory gpu --op read", "--src-memory gpu", "--dst-memory gpu"})
    void gpuMemoryArrivesIntactAndIsLabelledAsStaged(String options) {
        var report = Printed.by(Linkproof.run(Printed.asking("nicp2p 1000003 --local 2 --iterations 8 " + options)), 0);

        assertThat(report.rows()).hasSize(2).allSatisfy(row -> {
            assertThat(row.text("bytes")).isEqualTo("8000024");
            assertThat(row.json().at("/gpu/copy").asText()).isEqualTo("staged");
        });
    }
}

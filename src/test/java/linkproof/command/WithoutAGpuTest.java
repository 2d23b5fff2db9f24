package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import linkproof.fabric.Inventory;
import linkproof.testing.GpuStandIn;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A stand-in driver comes first on the library path, so these hold on a machine with a GPU too. */
class WithoutAGpuTest {
    @TempDir
    Path libraries;

    @ParameterizedTest
    @EnumSource
    void aDriverWithNoGpuIsRefused(GpuStandIn vendor) throws Exception {
        vendor.buildIn(libraries);

        assertRefused(run(Map.of("STAND_IN_EMPTY", "1"), "nicp2p --memory " + vendor), "Init failed: no device");
    }

    @Test
    void aDriverThatCannotBeLoadedIsRefused() throws Exception {
        Files.writeString(libraries.resolve("libcuda.so.1"), "not a library");

        assertRefused(run(Map.of(), "nicp2p --dst-memory cuda"), "libcuda.so.1, cannot be loaded");
    }

    @Test
    void tooLittleGpuMemoryIsRefused() throws Exception {
        GpuStandIn.ROCM.buildIn(libraries);

        assertRefused(run(Map.of(), "nicp2p 4M --memory rocm"), "out of memory");
    }

    @Test
    void aUcxWithoutSupportIsRefusedBeforeTheHostStageOfGpudirect() throws Exception {
        GpuStandIn.ROCM.buildIn(libraries);

        assertRefused(run(Map.of(), "gpudirect 64K --set gpu.memory=rocm"), "no support for rocm memory");
    }

    @Test
    void aHostMemoryRunLooksForNoGpuLibraryNotEvenThroughUcx() throws Exception {
        assertThat(librariesSought("host"))
                .contains("libucp.so")
                .doesNotContain("libcuda", "libnvidia", "libamdhip", "libhsa");
        assertThat(librariesSought("cuda")).contains("libcuda");
    }

    /** The dynamic linker's trace of every process of a run. */
    private String librariesSought(String memory) throws IOException {
        Path traces = Files.createDirectory(libraries.resolve(memory));
        run(
                Map.of("LD_DEBUG", "files", "LD_DEBUG_OUTPUT", traces + "/trace"),
                "nicp2p --iterations 1 --memory " + memory);
        var sought = new StringBuilder();
        try (var files = Files.list(traces)) {
            for (Path trace : files.toList()) {
                sought.append(Files.readString(trace));
            }
        }
        return sought.toString();
    }

    private Outcome run(Map<String, String> variables, String commandLine) {
        var environment = new HashMap<>(variables);
        environment.put("LD_LIBRARY_PATH", libraries.toString());
        return Linkproof.run(environment, (commandLine + " --local 2").split(" "));
    }

    private static void assertRefused(Outcome outcome, String cause) {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(Inventory.local().hostName(), cause);
    }
}

package linkproof.glue;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import linkproof.testing.GpuStandIn;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GpuDriverTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void gpusAreListedByOrdinalAsSysfsSpellsThem(GpuStandIn vendor) throws Exception {
        assertThat(load(vendor).pciAddresses()).containsExactly("0000:3b:00.0", "0000:1a:00.0");
    }

    @ParameterizedTest
    @EnumSource
    void whatIsWrittenToTheChosenGpuIsReadBack(GpuStandIn vendor) throws Exception {
        GpuDriver driver = load(vendor);
        driver.use(1);
        Storage storage = new Storage.OnGpu(driver, 100);

        storage.write(91, MemorySegment.ofArray(new byte[] {1, 2, 3, 4, 5, 6, 7, 8, 9}));

        assertThat(storage.address() >>> 60).isEqualTo(2);
        assertThat(storage.read(90, 10).mismatch(MemorySegment.ofArray(new byte[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9})))
                .isEqualTo(-1);
        assertThatThrownBy(() -> storage.read(91, 10))
                .isInstanceOf(GpuException.class)
                .hasMessageContaining("MemcpyDtoH");
    }

    @ParameterizedTest
    @EnumSource
    void memoryRunsOutUntilItIsFreed(GpuStandIn vendor) throws Exception {
        GpuDriver driver = load(vendor);
        driver.use(0);
        driver.tryAllocating(1 << 20);
        Storage first = new Storage.OnGpu(driver, 1 << 20);

        assertThatThrownBy(() -> driver.tryAllocating(1)).hasMessageContaining("out of memory (error 2)");
        first.free();
        assertThat(new Storage.OnGpu(driver, 1).address()).isEqualTo(first.address());
    }

    @ParameterizedTest
    @EnumSource
    void sizesAbove32BitsReachTheDriverWhole(GpuStandIn vendor) throws Exception {
        GpuDriver driver = load(vendor);
        driver.use(0);

        assertThatThrownBy(() -> driver.tryAllocating((1L << 32) + 1)).hasMessageContaining("out of memory");
    }

    @ParameterizedTest
    @EnumSource
    void aGpuThatIsNotThereCannotBeUsed(GpuStandIn vendor) throws Exception {
        GpuDriver driver = load(vendor);

        assertThatThrownBy(() -> driver.use(2)).isInstanceOf(GpuException.class).hasMessageContaining("invalid call");
    }

    @Test
    void aDriverThatDoesNotKnowOfDmaBufHasNone() throws Exception {
        GpuDriver driver = load(GpuStandIn.CUDA);

        assertThat(driver.exportsDmaBuf(0)).isTrue();
        assertThat(driver.exportsDmaBuf(1)).isFalse();
    }

    @Test
    void aLibraryThatLacksACallIsNamedAsTooOld() throws Exception {
        List<String> other = List.of(GpuStandIn.ROCM.buildIn(folder).toString());

        assertThatThrownBy(() -> new CudaDriver(other)).hasMessage("the driver is too old to have cuInit");
    }

    private GpuDriver load(GpuStandIn vendor) throws Exception {
        List<String> names = List.of("libabsent.so", vendor.buildIn(folder).toString());
        return vendor == GpuStandIn.CUDA ? new CudaDriver(names) : new HipDriver(names);
    }
}

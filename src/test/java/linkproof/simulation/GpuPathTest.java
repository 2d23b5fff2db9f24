package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.fabric.Gpu;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.result.GpuUse;
import linkproof.result.Result;
import linkproof.schedule.Transfer;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

class GpuPathTest {
    private static final Port NIC = new Port(5, 1);
    private static final Gpu GPU = new Gpu("0000:3b:00.0", Gpu.Distance.PCIE_SWITCH, null);

    @Test
    void theSamePairsAreMeasuredFromBothMemoriesAndLabelled() {
        Ending ending = gpudirect(GPU).run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        var rows =
                ending.record().results().stream().filter(row -> !row.probe()).toList();
        assertThat(rows.stream().filter(row -> row.gpu() == null).map(Result::transfer))
                .isNotEmpty()
                .containsExactlyElementsOf(rows.stream()
                        .filter(row -> new GpuUse(GpuUse.Copy.GPUDIRECT, GPU, GPU).equals(row.gpu()))
                        .map(Result::transfer)
                        .toList());
    }

    @Test
    void aNicThatIsSlowOnlyFromItsGpuIsAFindingAboutThatPath() {
        Ending ending = gpudirect(GPU).inGpuMemory(GpuPathTest::halvedAtTheNic).run(1);

        assertThat(ending.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.Kind.GPU);
            assertThat(new Port(finding.rank(), finding.rail())).isEqualTo(NIC);
            assertThat(finding.message()).contains("GPU 0000:3b:00.0", "cables are not at fault");
        });
    }

    @Test
    void aNicThatIsSlowFromBothMemoriesIsOneFindingAboutTheNic() {
        Ending ending = gpudirect(GPU).disturbed(GpuPathTest::halvedAtTheNic).run(1);

        assertThat(ending.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.NIC);
    }

    @Test
    void acsIsAWarningOnlyWhereGpuMemoryIsUsed() {
        Gpu redirected = new Gpu(GPU.address(), GPU.distance(), "0000:3a:08.0");

        assertThat(gpudirect(redirected).run(1).findings())
                .extracting(Finding::cause)
                .hasSize(8)
                .containsOnly("acs");
        assertThat(gpudirect(redirected).flag("memory", "host").run(1).findings())
                .isEmpty();
    }

    private static double halvedAtTheNic(Transfer transfer, int step) {
        return transfer.src().equals(NIC) || transfer.dst().equals(NIC) ? 0.5 : 1;
    }

    private static Simulation gpudirect(Gpu gpu) {
        return new Simulation("gpudirect", Cluster.of(8, 2))
                .inventory(node -> node.withNics(
                        node.nics().stream().map(nic -> nic.withGpu(gpu)).toList()));
    }
}

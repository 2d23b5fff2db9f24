package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import linkproof.Json;
import linkproof.Refusal;
import linkproof.fabric.Direction;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.result.Result;
import linkproof.simulation.Simulation.Ending;
import linkproof.testing.Cards;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Paths, ceilings and nodes that lack support, in whole runs. */
class RealNicsTest {
    private final Simulation bringup = new Simulation("bringup", Cluster.of(6, 2));

    @Test
    void bandwidthTakesThePathsThatFillThePortAndLatencyTakesOne() {
        Ending ending =
                bringup.afterStep(0, fabric -> fabric.limitEachPath(284)).run(1);

        assertThat(ending.findings()).isEmpty();
        assertThat(ending.pathsUsed()).containsExactly(1, 2);
        assertThat(ending.record()
                        .header()
                        .stages()
                        .getFirst()
                        .tuning()
                        .getFirst()
                        .paths())
                .isEqualTo(2);
    }

    @Test
    void aNodeWhoseUcxCannotStripeTakesOnePathAndTheOthersTheirUsualNumber() {
        Ending ending = new Simulation("nicp2p", Cluster.of(3, 1))
                .inventory(node -> node.rank() == 0 ? node.withUcx("1.18.1", Map.of()) : node)
                .run(1);

        assertThat(ending.pathsUsed()).containsExactly(1, 2);
    }

    @Test
    void aSitesOwnNumberOfPathsIsLeftAlone() {
        assertThat(bringup.inventory(node -> node.withUcx("1.22.0", Map.of("UCX_IB_NUM_PATHS", "3")))
                        .run(1)
                        .pathsUsed())
                .containsExactly(1);
    }

    @Test
    void aFabricThatOnlyNeedsMorePathsIsMeasuredAgainWithThemAndItsRealFaultIsFound() {
        bringup.afterStep(0, fabric -> fabric.limitEachPath(100));

        Ending healthy = bringup.run(1);

        assertThat(healthy.verdict()).isEqualTo(Verdict.PASS);
        assertThat(healthy.findings()).isEmpty();
        assertThat(healthy.notes()).anyMatch(note -> note.contains("measured again over 8 paths"));
        assertThat(bringup.with(new Planted.OnNic(new Port(2, 1), Direction.SEND, Planted.Effect.slow(0.6)))
                        .run(1)
                        .ids())
                .containsExactly("nic:slow/node2/mlx5_1");
    }

    @Test
    void aUsersOwnNumberOfPathsStandsAndTheFindingSaysWhatMoreGave() {
        Ending ending = bringup.flag("paths", 1)
                .afterStep(0, fabric -> fabric.limitEachPath(284))
                .run(1);

        assertThat(ending.ids()).containsExactly("fabric:slow");
        assertThat(ending.findings().getFirst().message())
                .containsPattern("over 8 paths, 3 pairs had a median of .* which is 9\\d%.*--paths 8");
    }

    @Test
    void aFabricThatMorePathsDoNotHelpIsEvenlySlow() {
        Ending ending = bringup.disturbed((_, _) -> 0.6).run(1);

        assertThat(ending.ids()).containsExactly("fabric:slow");
        assertThat(ending.findings().getFirst().message())
                .containsPattern("over 8 paths, 3 pairs .* which is 5\\d%. Check what all nodes share");
    }

    @Test
    void aRailInSlowerSlotsOnEveryNodeIsOneWarningAndIsHeldToWhatTheyCarry() {
        bringup.inventory(node -> node.withNics(
                List.of(node.nics().getFirst(), inAGen4Slot(node.nics().getLast()))));

        Ending healthy = bringup.disturbed((transfer, _) -> transfer.src().rail() == 1 ? 0.55 : 1)
                .run(1);

        assertThat(healthy.verdict()).isEqualTo(Verdict.PASS);
        assertThat(healthy.ids()).containsExactly("preflight:pcie");
        assertThat(healthy.hosts(Standing.GOOD)).hasSize(6);
        assertThat(bringup.disturbed((transfer, _) -> transfer.src().rail() == 1 ? 0.35 : 1)
                        .run(1)
                        .failures())
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("that their ports and PCIe links can carry");
    }

    private static Nic inAGen4Slot(Nic nic) {
        ObjectNode fields = Json.MAPPER.valueToTree(nic);
        return Json.MAPPER.convertValue(
                fields.putPOJO("pcie", Cards.pcie(nic.pcie().address(), 16, 16, 16.0, 16.0)), Nic.class);
    }

    @Test
    void oneNodesLackOfSupportCostsOnlyItsOwnTransfersWhereRanksMayBeMissing() {
        Ending ending = bringup.afterStep(0, fabric -> fabric.lackSupport(2)).run(1);

        assertThat(ending.findings()).map(Finding::host).containsExactly("node2");
        assertThat(ending.findings().getFirst().message()).contains("would emulate");
        assertThat(ending.hosts(Standing.GOOD)).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 6})
    void aLackOfSupportOnEveryNodeIsARefusal(int nodes) {
        Simulation nowhere = new Simulation("bringup", Cluster.of(nodes, 2))
                .afterStep(0, fabric -> IntStream.range(0, nodes).forEach(fabric::lackSupport));

        assertThatThrownBy(() -> nowhere.run(1)).isInstanceOf(Refusal.class).hasMessageContaining("would emulate");
    }

    @Test
    void aRankWithFewerCpusThanNicsAtWorkIsNamed() {
        UnaryOperator<Node> oneCpu = node -> node.rank() == 1 ? node.withCpus(1) : node;

        assertThat(bringup.inventory(oneCpu).run(1).record().header().notes())
                .singleElement()
                .asString()
                .contains("node1 has 1 CPU for 2 NICs");
        assertThat(new Simulation("nicp2p", Cluster.of(2, 2))
                        .inventory(oneCpu)
                        .run(1)
                        .record()
                        .header()
                        .notes())
                .isEmpty();
    }

    @Test
    void sizesThatCannotBeReadIntoGpuMemoryAreLeftOutWithANote() {
        Ending ending = new Simulation("sweep", Cluster.of(2, 1))
                .flag("sizes", "32..256")
                .flag("op", "read")
                .flag("memory", "cuda")
                .run(1);

        assertThat(ending.planned()).map(Result::messageBytes).containsOnly(128L, 256L);
        assertThat(ending.record().header().notes())
                .anyMatch(note -> note.contains("leaves out the message sizes 32, 64"));
    }
}

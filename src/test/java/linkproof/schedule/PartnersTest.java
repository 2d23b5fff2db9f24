package linkproof.schedule;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.topology.Topology;
import linkproof.topology.Topology.Cable;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartnersTest {
    @Property(seed = "4", tries = 300)
    void eachNicMeetsItsPartnersBothWaysAndIsInOneTransferAStep(
            @ForAll @IntRange(min = 2, max = 33) int nodes,
            @ForAll @IntRange(min = 1, max = 3) int rails,
            @ForAll @IntRange(min = 1, max = 16) int partners,
            @ForAll Pairs pairs,
            @ForAll boolean onLeaves,
            @ForAll long seed) {
        Partners schedule = new Partners(
                nodes(nodes, rails), partners, pairs, seed, onLeaves ? leaves(nodes, 5) : Topology.UNKNOWN);
        List<Transfer> transfers = transfers(schedule);

        assertThat(transfers).isNotEmpty().doesNotHaveDuplicates().hasSize((int) schedule.transferCount());
        assertThat(Set.copyOf(transfers)
                        .containsAll(transfers.stream().map(Transfer::reversed).toList()))
                .isTrue();
        assertThat(transfers)
                .noneMatch(transfer -> transfer.src().rank() == transfer.dst().rank());
        assertThat(transfers)
                .allMatch(transfer -> pairs == Pairs.ALL
                        || transfer.src().rail() == transfer.dst().rail());
        assertThat(transfers.stream()
                        .collect(groupingBy(Transfer::src, counting()))
                        .values())
                .hasSize(nodes * rails)
                .allMatch(count -> count >= Math.min(partners, nodes - 1) && count <= partners + 1);
        schedule.steps()
                .forEach(step -> assertThat(step.transfers().stream()
                                .flatMap(transfer -> Stream.of(transfer.src(), transfer.dst())))
                        .isNotEmpty()
                        .doesNotHaveDuplicates());
    }

    @ParameterizedTest
    @CsvSource({"2, 2", "3, 6", "6, 10", "64, 12", "2047, 14", "2048, 12"})
    void theStepsDoNotGrowWithTheCluster(int nodes, int steps) {
        assertThat(new Partners(nodes(nodes, 2), 6, Pairs.RAIL, 1, Topology.UNKNOWN).stepCount())
                .isEqualTo(steps);
    }

    @ParameterizedTest
    @CsvSource({"4, 2, 2", "6, 3, 3", "8, 2, 3", "8, 4, 4", "12, 4, 6", "64, 32, 6", "96, 32, 6", "511, 16, 6"})
    void partnersAreOnOtherLeavesWhereThereAreEnoughOfThose(int nodes, int perLeaf, int partners) {
        for (int seed = 0; seed < 5; seed++) {
            assertThat(transfers(new Partners(nodes(nodes, 2), partners, Pairs.RAIL, seed, leaves(nodes, perLeaf))))
                    .hasSizeGreaterThanOrEqualTo(nodes * 2 * partners)
                    .noneMatch(transfer ->
                            transfer.src().rank() / perLeaf == transfer.dst().rank() / perLeaf);
        }
    }

    @Test
    void theSeedAloneDecidesThePartners() {
        List<Node> nodes = nodes(40, 2);
        List<Node> oneLost = nodes.stream()
                .map(node -> node.rank() == 3 ? node.lostBecause("died") : node)
                .toList();
        List<Transfer> drawn = transfers(new Partners(nodes, 6, Pairs.RAIL, 7, Topology.UNKNOWN));

        assertThat(transfers(new Partners(oneLost, 6, Pairs.RAIL, 7, Topology.UNKNOWN)))
                .isEqualTo(drawn);
        assertThat(transfers(new Partners(nodes, 6, Pairs.RAIL, 8, Topology.UNKNOWN)))
                .isNotEqualTo(drawn);
    }

    private static List<Transfer> transfers(Schedule schedule) {
        return schedule.steps().flatMap(step -> step.transfers().stream()).toList();
    }

    private static List<Node> nodes(int count, int rails) {
        List<Nic> nics = IntStream.range(0, rails)
                .mapToObj(rail -> Nic.named("nic" + rail, Nic.State.UP, null))
                .toList();
        return IntStream.range(0, count)
                .mapToObj(rank -> Node.of(rank, "n" + rank, nics))
                .toList();
    }

    private static Topology leaves(int nodes, int perLeaf) {
        return new Topology(IntStream.range(0, nodes)
                .mapToObj(rank -> new Cable("n" + rank, Topology.EVERY_NIC, "leaf" + rank / perLeaf, null))
                .toList());
    }
}

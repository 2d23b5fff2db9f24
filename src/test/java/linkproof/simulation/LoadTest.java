package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import linkproof.simulation.Cluster.Leaves;
import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNic;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loaded stages: congestion, broken parts under load, and what a long load shows over time. */
class LoadTest {
    private static final Cluster CLUSTER = Cluster.of(8, 2);
    private static final Port NIC = new Port(2, 1);

    @ParameterizedTest
    @ValueSource(strings = {"ring", "alltoall", "incast", "outcast", "bisection"})
    void aHealthyFabricPasses(String preset) {
        IntStream.range(0, 5).forEach(seed -> {
            Ending ending = new Simulation(preset, Cluster.of(2 + 3 * seed, 2)).run(seed);

            assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
            assertThat(ending.findings()).isEmpty();
            assertThat(ending.hosts(Standing.GOOD)).hasSize(2 + 3 * seed);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring", "alltoall", "incast", "outcast", "bisection"})
    void aFabricThatIsEvenlySlowOnlyUnderLoadIsCongestedThoughEveryPairPassesAlone(String preset) {
        Ending ending = new Simulation(preset, CLUSTER).congested((_, _) -> 0.5).run(1);

        assertThat(ending.ids()).containsExactly("congestion:slow");
        assertThat(ending.planned()).isNotEmpty().allMatch(row -> row.status() == Status.SLOW);
        assertThat(ending.record().results())
                .filteredOn(Result::probe)
                .isNotEmpty()
                .allMatch(row -> row.status() == Status.OK);
        assertThat(ending.hosts(Standing.INCONCLUSIVE)).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring", "alltoall", "incast", "outcast", "bisection"})
    void aNicThatIsBrokenAloneTooIsOneFindingAndNoCongestion(String preset) {
        for (Effect effect : List.of(Effect.slow(0.5), Effect.DEAD, Effect.CORRUPT)) {
            Ending ending = new Simulation(preset, CLUSTER)
                    .with(new OnNic(NIC, Direction.BOTH, effect))
                    .run(1);

            assertThat(ending.ids()).as("%s", effect).singleElement().asString().matches("nic:\\w+/node2/mlx5_1");
            assertThat(ending.hosts(Standing.BAD)).containsExactly("node2");
        }
    }

    @Test
    void aPairThatPassesAloneAndStallsUnderLoadIsCongestion() {
        Ending ending = new Simulation("ring", CLUSTER)
                .congested((transfer, _) -> transfer.src().equals(NIC) ? 0 : 1)
                .run(1);

        assertThat(ending.ids()).containsExactly("congestion:unreachable");
        assertThat(ending.verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void congestionNamesTheUplinkThatAllItsFlowsCross() {
        Cluster cluster = Cluster.of(12, 2).withLeaves(Leaves.BY_HOST, 4);
        Ending ending = new Simulation("bisection", cluster)
                .congested((one, _) -> (cluster.leaf(one.src()) == 1) != (cluster.leaf(one.dst()) == 1) ? 0.4 : 1)
                .run(1);

        assertThat(ending.ids()).containsExactly("congestion:slow/leaf1");
        assertThat(ending.hosts(Standing.BAD)).isEmpty();
    }

    @Test
    void anUnevenIncastPassesIfItFillsItsReceiverAndStarvesNoOne() {
        Cluster cluster = Cluster.of(3, 1);
        Simulation uneven = new Simulation("incast", cluster).congested((one, _) -> isFromTheNext(one) ? 1.5 : 0.5);
        Simulation starving = new Simulation("incast", cluster).congested((one, _) -> isFromTheNext(one) ? 1.95 : 0.05);

        assertThat(uneven.run(1).verdict()).isEqualTo(Verdict.PASS);
        assertThat(starving.run(1).ids()).containsExactly("congestion:slow");
    }

    @Test
    void oneBadReadingIsClearedByRunningItsWholeStepAgain() {
        Ending ending = new Simulation("ring", CLUSTER)
                .congested((transfer, step) -> step == 0 && transfer.src().equals(NIC) ? 0.3 : 1)
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        assertThat(ending.planned()).hasSize(16).allMatch(row -> row.attempts().size() == 2);
    }

    @ParameterizedTest
    @CsvSource({"min-bandwidth, 300Gb/s", "tolerance, 20%"})
    void aFlowThatFallsShortInARerunForAnotherIsJudgedOnThatFigure(String limit, String value) {
        Simulation simulation = new Simulation("nicp2p", Cluster.of(8, 1))
                .flag("parallel", true)
                .flag("bidirectional", true)
                .flag(limit, value);
        List<Result> healthy = simulation.run(1).planned();
        Transfer first = healthy.get(0).transfer();
        Transfer second = healthy.get(1).transfer();

        Ending ending = simulation
                .congested((one, step) -> one.equals(step == 0 ? first : second) ? 0.55 : 1)
                .run(1);

        assertThat(ending.planned())
                .filteredOn(row -> row.status() == Status.SLOW)
                .map(Result::transfer)
                .containsExactly(second);
        assertThat(ending.verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aMinimumBandwidthHoldsForANicsTotal() {
        Simulation incast = new Simulation("incast", CLUSTER);

        assertThat(incast.flag("min-bandwidth", "320Gb/s").run(1).verdict()).isEqualTo(Verdict.PASS);
        assertThat(incast.congested((_, _) -> 0.82)
                        .flag("min-bandwidth", "340Gb/s")
                        .flag("tolerance", "50%")
                        .run(1)
                        .ids())
                .containsExactly("congestion:slow");
    }

    @Test
    void aLongBurnInKeepsARowForEachFlowAndFewIntervals() {
        Ending ending = burnIn("1h").run(1);
        List<Interval> intervals = ending.record().conclusion().intervals();

        assertThat(ending.findings()).isEmpty();
        assertThat(ending.planned()).hasSize(8).allMatch(row -> row.attempts().isEmpty());
        assertThat(intervals).hasSizeBetween(30, 60);
        assertThat(intervals.stream().mapToLong(Interval::steps).sum()).isEqualTo(3600);
    }

    @Test
    void aDeclineThatRecoversFailsWithItsTime() {
        Ending ending = burnIn("2min")
                .disturbed((one, step) -> step >= 60 && step < 70 && touches(one) ? 0.6 : 1)
                .run(1);

        assertThat(ending.ids()).containsExactly("nic:declined/node2/mlx5_1");
        assertThat(ending.findings().getFirst().message()).contains("of its first speed between 20", "1 min into");
        assertThat(ending.hosts(Standing.BAD)).containsExactly("node2");
    }

    @Test
    void aDeclineThatLastsIsOneFindingWithItsTime() {
        Ending ending = burnIn("2min")
                .disturbed((one, step) -> step >= 30 && touches(one) ? 0.5 : 1)
                .run(1);

        assertThat(ending.findings())
                .map(Finding::message)
                .singleElement()
                .asString()
                .contains("node2 mlx5_1", "30 s into");
    }

    @Test
    void aBreakFailsAndADipWarns() {
        Ending broken = burnIn("30s")
                .disturbed((one, step) -> step == 9 && touches(one) ? 0 : 1)
                .run(1);
        Ending dipped = burnIn("30s")
                .disturbed((one, step) -> step == 9 && touches(one) ? 0.3 : 1)
                .run(1);

        assertThat(broken.ids()).containsExactly("nic:unreachable/node2/mlx5_1");
        assertThat(broken.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(dipped.ids()).containsExactly("nic:dipped/node2/mlx5_1");
        assertThat(dipped.verdict()).isEqualTo(Verdict.PASS);
    }

    private static Simulation burnIn(String time) {
        return new Simulation("burnin", Cluster.of(4, 2)).flag("run-for", time);
    }

    private static boolean touches(Transfer transfer) {
        return transfer.src().equals(NIC) || transfer.dst().equals(NIC);
    }

    private static boolean isFromTheNext(Transfer transfer) {
        return transfer.src().rank() == (transfer.dst().rank() + 1) % 3;
    }
}

package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNic;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Evidence that a run had no time to confirm accuses no one, and evidence that a finding explains no one else. */
class UnconfirmedTest {
    @Test
    void wheneverARunWithTwoDeadNicsIsStoppedItCallsNoHealthyHostBad() {
        Set<String> accused = new HashSet<>();
        for (int seed = 1; seed <= 8; seed++) {
            for (int stop = 1; stop <= 16; stop++) {
                Ending ending = stoppedAfter(stop, new Simulation("bringup", Cluster.of(4, 2)))
                        .with(
                                new OnNic(new Port(2, 1), Direction.BOTH, Effect.DEAD),
                                new OnNic(new Port(1, 0), Direction.BOTH, Effect.DEAD))
                        .run(seed);

                assertThat(ending.verdict()).isNotEqualTo(Verdict.PASS);
                assertThat(ending.hosts(Standing.GOOD)).doesNotContain("node1", "node2");
                accused.addAll(ending.hosts(Standing.BAD));
            }
        }

        assertThat(accused).containsExactlyInAnyOrder("node1", "node2");
    }

    @Test
    void noStoppedRunCallsAHealthyHostBad() {
        int accusations = 0;
        for (int seed = 0; seed < 400; seed++) {
            Random random = new Random(seed);
            Cluster cluster = Cluster.of(4 + random.nextInt(6), 1 + random.nextInt(3));
            Effect effect = random.nextBoolean() ? Effect.DEAD : Effect.slow(0.4);
            List<Port> broken = random.ints(0, cluster.nodes())
                    .distinct()
                    .limit(1 + random.nextInt(2))
                    .mapToObj(rank -> new Port(rank, random.nextInt(cluster.rails())))
                    .toList();
            Simulation simulation = stoppedAfter(
                    1 + random.nextInt(20),
                    new Simulation(List.of("bringup", "nicp2p", "nightly").get(seed % 3), cluster));
            broken.forEach(port -> simulation.with(new OnNic(port, Direction.values()[random.nextInt(3)], effect)));

            List<String> bad = simulation.run(seed).hosts(Standing.BAD);

            assertThat(bad)
                    .as("seed %d: %s", seed, simulation)
                    .isSubsetOf(broken.stream()
                            .map(port -> Cluster.host(port.rank()))
                            .toList());
            accusations += bad.size();
        }

        assertThat(accusations).isGreaterThan(50);
    }

    @Test
    void oneSlowReadingOfAStoppedRunLeavesItIncomplete() {
        Ending ending = stoppedAfter(2, new Simulation("bringup", Cluster.of(8, 1)))
                .disturbed((transfer, step) -> step == 1 && transfer.src().rank() == 3 ? 0.4 : 1)
                .run(1);

        assertThat(ending.ids()).containsExactly("fabric:unconfirmed-slow");
        assertThat(ending.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(ending.hosts(Standing.BAD)).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Direction.class)
    void theRingNeighboursOfASlowNicStayGood(Direction direction) {
        for (int seed = 0; seed < 10; seed++) {
            Ending ending = new Simulation("nightly", Cluster.of(6, 2))
                    .with(new OnNic(new Port(2, 1), direction, Effect.slow(0.4)))
                    .run(seed);

            assertThat(ending.ids()).containsExactly("nic:slow/node2/mlx5_1");
            assertThat(ending.hosts(Standing.GOOD)).containsExactly("node0", "node1", "node3", "node4", "node5");
        }
    }

    @Test
    void everyHostThatIsNeitherGoodNorBadSaysWhy() {
        Ending ending =
                stoppedAfter(9, new Simulation("nicp2p", Cluster.of(6, 2))).run(1);

        assertThat(ending.record().conclusion().hosts())
                .map(host -> host.status() + ": " + host.why())
                .containsOnly(
                        "good: null",
                        "inconclusive: mlx5_0 was not fully measured before the run ended",
                        "untested: no transfer was tried with it");
    }

    private static Simulation stoppedAfter(int steps, Simulation simulation) {
        return simulation.afterStep(steps, fabric -> fabric.raise(new Event.Interrupted()));
    }
}

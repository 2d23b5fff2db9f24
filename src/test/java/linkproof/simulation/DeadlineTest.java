package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Random;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.preset.Preset;
import linkproof.record.RunRecord;
import linkproof.run.Resumption;
import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNic;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Incident;
import linkproof.verdict.RowCounts;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadlineTest {
    @ParameterizedTest
    @CsvSource({"gate, 4, 2", "gate, 65, 8", "bringup, 5, 2", "nightly, 16, 2", "nicp2p, 4, 1"})
    void aDeadNicIsNamedInTime(String preset, int nodes, int nics) {
        Ending ending = new Simulation(preset, Cluster.of(nodes, nics))
                .flag("deadline", "20s")
                .with(new OnNic(new Port(2, nics - 1), Direction.BOTH, Effect.DEAD))
                .mayStop()
                .run(1);

        assertThat(ending.ids()).containsExactly("nic:unreachable/node2/mlx5_" + (nics - 1));
        assertThat(ending.hosts(Standing.BAD)).containsExactly("node2");
        assertThat(ending.seconds()).isLessThan(20);
    }

    @Test
    void aSuspectIsConfirmedBeforeTheRestOfThePlanIsMeasured() {
        Ending ending = new Simulation("bringup", Cluster.of(16, 1))
                .flag("deadline", "1h")
                .with(new OnNic(new Port(2, 0), Direction.BOTH, Effect.slow(0.4)))
                .run(1);

        long firstRetest = ending.record().results().stream()
                .filter(row -> !row.attempts().isEmpty())
                .mapToLong(row -> row.attempts().get(1).step())
                .min()
                .orElseThrow();
        long lastPlanned = ending.planned().stream()
                .filter(row -> row.stage().equals("bandwidth"))
                .mapToLong(row -> row.history().getFirst().step())
                .max()
                .orElseThrow();
        assertThat(firstRetest).isLessThan(lastPlanned);
        assertThat(RowCounts.of(ending.record().header(), ending.record().results())
                        .missing())
                .isEmpty();
        assertThat(ending.ids()).containsExactly("nic:slow/node2/mlx5_0");
    }

    @Test
    void aPlanThatIsTooLongIsCutToFitAndPasses() {
        Ending ending = new Simulation("nicp2p", Cluster.of(64, 2))
                .flag("parallel", true)
                .flag("deadline", "20s")
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        assertThat(ending.record().header().notes())
                .anyMatch(note -> note.startsWith("--deadline 20 s limits the coverage"));
        assertThat(ending.seconds()).isLessThan(20);
    }

    @Test
    void aRunThatCannotFitIsStoppedAndClearsNoHostThatItMissed() {
        Ending ending = new Simulation("nicp2p", Cluster.of(16, 8))
                .flag("deadline", "10s")
                .mayStop()
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(ending.record().conclusion().stopped()).contains("deadline of 10 s");
        assertThat(ending.hosts(Standing.BAD)).isEmpty();
        assertThat(ending.hosts(Standing.GOOD)).hasSizeLessThan(16);
        assertThat(ending.seconds()).isLessThan(10);
    }

    @ParameterizedTest
    @CsvSource({"60s, false", "30s, true"})
    void aRankThatTheDeadlineCannotWaitForIsUntestedAndNotBad(String deadline, boolean heartbeatsCease) {
        Ending ending = new Simulation("gate", Cluster.of(6, 2))
                .afterStep(0, fabric -> {
                    fabric.freeze(3);
                    if (heartbeatsCease) {
                        fabric.raiseAfter(Duration.ofSeconds(1), new Event.FellSilent(3, "sent no heartbeat for 1s"));
                    }
                })
                .flag("deadline", deadline)
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(ending.hosts(Standing.UNTESTED)).containsExactly("node3");
        assertThat(ending.hosts(Standing.GOOD)).hasSize(5);
        assertThat(ending.record().conclusion().incidents())
                .extracting(Incident::what)
                .containsExactly("too-late");
    }

    @Test
    void aHostThatIsLeftUnprovenKeepsARunWithADeadlineFromPassing() {
        Simulation oneWay = new Simulation("pairs", Cluster.of(2, 1)).flag("pair-list", "node0=node1");

        assertThat(oneWay.run(1).verdict()).isEqualTo(Verdict.PASS);
        assertThat(oneWay.flag("deadline", "30s").run(1).verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void theGateNamesJustThePartThatIsPlanted() {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Cluster cluster = Cluster.of(random.nextInt(4, 24), random.nextInt(1, 5));
            Planted fault = new OnNic(
                    new Port(random.nextInt(cluster.nodes()), random.nextInt(cluster.rails())),
                    Direction.BOTH,
                    List.of(Effect.DEAD, Effect.CORRUPT, Effect.slow(0.5)).get(seed % 3));
            Simulation gate = new Simulation("gate", cluster).with(fault);

            Ending ending = gate.run(seed);

            assertThat(ending.findings()).as("%s", gate).singleElement().matches(fault::isNamedBy);
            assertThat(ending.hosts(Standing.GOOD)).as("%s", gate).hasSize(cluster.nodes() - 1);
        }
    }

    @Test
    void aRunThatIsStoppedWhileItTriesItsReferencesStillHasAReport() {
        Ending ending = new Simulation("bringup", Cluster.of(12, 1))
                .flag("only", "node0")
                .flag("duration", "3s")
                .flag("deadline", "10s")
                .mayStop()
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(ending.record().conclusion().stopped()).contains("deadline");
    }

    @Test
    void aRunThatItsDeadlineStoppedIsResumedWithoutOne() {
        RunRecord cut = new Simulation("nicp2p", Cluster.of(4, 4))
                .flag("deadline", "10s")
                .flag("precision", "off")
                .mayStop()
                .run(1)
                .record();
        Preset whole = new Resumption(cut).continued(Simulation.shipped("nicp2p"));

        Ending ending = new Simulation("nicp2p", Cluster.of(4, 4))
                .running(whole)
                .resuming(cut)
                .run(1);

        assertThat(cut.conclusion().verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        assertThat(ending.planned()).hasSize(4 * 3 * 4 * 4);
    }
}

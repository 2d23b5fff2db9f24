package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.Direction;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNic;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A resumed run measures what its record lacks. Here the fabric has always been mended by then. */
class ResumingTest {
    private static final Planted SLOW = new OnNic(new Port(1, 0), Direction.SEND, Effect.slow(0.4));

    @Test
    void aFinishedFailureStandsAndNothingIsMeasured() {
        Ending failed = cluster("bringup").with(SLOW).run(1);

        Ending resumed = cluster("bringup").resuming(failed.record()).run(1);

        assertThat(resumed.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(resumed.record()).isEqualTo(failed.record());
        assertThat(resumed.steps()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bringup", "nightly", "ring"})
    void slowRowsStandWhileThoseOfALostRankAreMeasured(String preset) {
        Ending failed = cluster(preset)
                .with(SLOW)
                .afterStep(1, fabric -> fabric.freeze(5))
                .run(1);
        List<Result.Key> slow = failed.planned().stream()
                .filter(row -> row.status() == Status.SLOW && row.dst().rank() != 5)
                .map(Result::key)
                .toList();

        Ending resumed = cluster(preset).resuming(failed.record()).run(1);

        assertThat(slow).isNotEmpty();
        assertThat(resumed.planned()).map(Result::status).doesNotContain(Status.LOST);
        assertThat(resumed.planned())
                .filteredOn(row -> row.status() == Status.SLOW)
                .map(Result::key)
                .containsAll(slow);
        assertThat(resumed.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(resumed.hosts(Standing.GOOD)).contains("node5").doesNotContain("node1");
    }

    @Test
    void aFailureThatWasConfirmedBeforeAnInterruptionStands() {
        int steps = cluster("bringup").with(SLOW).run(1).steps();

        Ending resumed = cluster("bringup").resuming(interrupted(steps - 1)).run(1);

        assertThat(resumed.hosts(Standing.BAD)).containsExactly("node1");
    }

    @Test
    void aSlowReadingThatWasInterruptedBeforeItsRetestGetsOne() {
        RunRecord earlier = interrupted(2);

        assertThat(earlier.results()).anyMatch(row -> row.status() == Status.SLOW);
        assertThat(cluster("bringup").resuming(earlier).run(1).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aRankThatJoinsOnlyNowGetsItsNameInTheHeader() {
        RunRecord lost = cluster("bringup")
                .afterStep(1, fabric -> fabric.freeze(5))
                .run(1)
                .record();
        Header old = lost.header();
        List<Node> inventory = old.inventory().stream()
                .map(node -> node.rank() == 5 ? node.named("rank5").lostBecause("did not join") : node)
                .toList();
        Header header = new Header(
                old.format(),
                old.version(),
                old.started(),
                old.preset(),
                old.settings(),
                old.stages(),
                inventory,
                List.of(),
                old.notes());

        Ending resumed = cluster("bringup")
                .resuming(new RunRecord(header, lost.results(), lost.conclusion()))
                .run(1);

        assertThat(resumed.verdict()).isEqualTo(Verdict.PASS);
        assertThat(resumed.record().header()).isEqualTo(old);
    }

    private static RunRecord interrupted(int afterSteps) {
        return cluster("bringup")
                .with(SLOW)
                .afterStep(afterSteps, fabric -> fabric.raise(new Event.Interrupted()))
                .run(1)
                .record();
    }

    private static Simulation cluster(String preset) {
        return new Simulation(preset, Cluster.of(8, 2)).flag("tolerance", "10%");
    }
}

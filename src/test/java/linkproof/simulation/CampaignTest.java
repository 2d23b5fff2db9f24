package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import linkproof.simulation.Planted.Effect;
import linkproof.simulation.Planted.OnNode;
import linkproof.simulation.Simulation.Ending;
import org.junit.jupiter.api.Test;

/** A sample of the campaign that {@code make bench} runs in full. */
class CampaignTest {
    @Test
    void plantedFaultsAreNamedAndNoneIsPassed() {
        Score score = Campaign.faulty(100, 16, 0);

        assertThat(score.shareRight()).as(String.join("\n", score.mistakes())).isGreaterThan(0.97);
        assertThat(score.count(Score.Mark.NAMED)).isGreaterThan(4 * score.count(Score.Mark.SUSPECTED));
        assertThat(score.falsePasses()).isZero();
    }

    @Test
    void healthyRunsPass() {
        assertThat(Campaign.falseAlarms(100, 16, 0)).isZero();
    }

    @Test
    void bringupWithThreeFaultsOnALargeClusterTakesAtMostThirtySteps() {
        Simulation simulation = new Draw(0, 256).faultyAtFullSize();
        Ending ending = simulation.run(0);

        assertThat(ending.steps()).isLessThanOrEqualTo(30);
        assertThat(simulation.faults())
                .hasSize(3)
                .allMatch(fault -> ending.failures().stream().anyMatch(fault::isNamedBy));
    }

    @Test
    void theScoreCountsAWrongPartAndAnExtraFindingAgainstTheDiagnosis() {
        Cluster cluster = Cluster.of(6, 2);
        Score score = new Score();

        score.add(
                new Simulation("bringup", cluster).with(new OnNode(1, Effect.DEAD)),
                new Simulation("bringup", cluster)
                        .with(new OnNode(2, Effect.DEAD))
                        .run(1));

        assertThat(score.count(Score.Mark.MISSED)).isOne();
        assertThat(score.wrongFindings()).isOne();
        assertThat(score.brokenHostsCalledGood()).isOne();
    }
}

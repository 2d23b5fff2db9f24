package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import linkproof.record.Proof;
import linkproof.record.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each step is prepared while the one before it ends, on a guess. */
class RoundTripsTest {
    private static final Cluster CLUSTER = Cluster.of(8, 2);

    @ParameterizedTest
    @ValueSource(strings = {"write", "read"})
    void aTournamentStepIsOneRequestToEachRank(String op) {
        var requests = new ArrayList<Long>();
        new Simulation("nicp2p", CLUSTER)
                .flag("parallel", true)
                .flag("op", op)
                .afterStep(2, fabric -> requests.add(fabric.requests()))
                .afterStep(12, fabric -> requests.add(fabric.requests()))
                .run(1);

        assertThat(requests.getLast() - requests.getFirst()).isEqualTo(10 * 8);
    }

    @Test
    void aGuessThatALostRankSpoilsCostsTheOthersNothing() {
        var ending = new Simulation("nicp2p", CLUSTER)
                .flag("parallel", true)
                .afterStep(5, fabric -> fabric.freeze(3))
                .run(1);

        assertThat(ending.planned())
                .hasSize(8 * 7 * 2 * 2)
                .allMatch(row -> row.src().rank() == 3
                        || row.dst().rank() == 3
                        || row.outcome().path() == Proof.PROVEN)
                .anyMatch(row -> row.status() == Status.LOST);
    }
}

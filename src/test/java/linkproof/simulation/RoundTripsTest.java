package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import linkproof.control.Switchboard.Event;
import linkproof.result.Proof;
import linkproof.result.Status;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each step is prepared while the one before it ends, on a guess. */
class RoundTripsTest {
    @ParameterizedTest
    @CsvSource({"write, 8, 1.5", "read, 8, 1.5", "write, 512, 1", "read, 512, 1"})
    void aTournamentStepOfALargeRunIsOneRequestToEachRank(String op, int nodes, double requestsToEachRank) {
        var requests = new ArrayList<Long>();
        new Simulation("nicp2p", Cluster.of(nodes, 1))
                .flag("parallel", true)
                .flag("op", op)
                .afterStep(2, fabric -> requests.add(fabric.requests()))
                .afterStep(12, fabric -> {
                    requests.add(fabric.requests());
                    fabric.raise(new Event.Interrupted());
                })
                .run(1);

        assertThat((requests.getLast() - requests.getFirst()) / 10.0 / nodes).isEqualTo(requestsToEachRank);
    }

    @Test
    void aRankThatRefusesTheNextStepKeepsTheOneItHasFinished() {
        var ending = new Simulation("nicp2p", Cluster.of(8, 1))
                .flag("parallel", true)
                .afterStep(4, fabric -> fabric.refuseToPrepare(3))
                .run(1);

        assertThat(ending.planned())
                .filteredOn(row -> row.src().rank() == 3 || row.dst().rank() == 3)
                .extracting(row -> row.status())
                .containsOnly(Status.OK, Status.LOST)
                .filteredOn(Status.OK::equals)
                .hasSize(5);
    }

    @Test
    void aGuessThatALostRankSpoilsCostsTheOthersNothing() {
        var ending = new Simulation("nicp2p", Cluster.of(8, 2))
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

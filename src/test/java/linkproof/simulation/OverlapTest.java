package linkproof.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import linkproof.control.Switchboard.Event;
import linkproof.protocol.Message;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Steps on other NICs are readied and finished while one runs, and no check is the weaker for it. */
class OverlapTest {
    private static final Cluster TWO_BY_FOUR = Cluster.of(2, 4);
    private static final int STEPS = 32;

    @ParameterizedTest
    @CsvSource({
        "64, precision, 1%, true",
        "2, duration, 200ms, true",
        "2, duration, 50ms, false",
        "2, precision, 1%, false",
        "1, duration, 200ms, false",
        "64, size, 16M, false",
        "64, parallel, true, false"
    })
    void aStepIsPreparedAheadOnlyWhereThatLeavesTheReadingAlone(int cpus, String key, String value, boolean ahead) {
        var last = new AtomicReference<SimulatedFabric>();

        Ending ending = new Simulation("nicp2p", TWO_BY_FOUR)
                .inventory(node -> node.withCpus(cpus))
                .flag(key, value)
                .afterStep(0, last::set)
                .run(1);

        assertThat(ending.planned())
                .hasSize(STEPS)
                .allMatch(row -> row.outcome().path() == Proof.PROVEN);
        assertThat(last.get().stepsPreparedAhead()).isBetween(ahead ? STEPS - 2L : 0, ahead ? STEPS : 2L);
    }

    @ParameterizedTest
    @ValueSource(
            classes = {
                Message.Prepare.class,
                Message.Connect.class,
                Message.Start.class,
                Message.Await.class,
                Message.Finish.class
            })
    void aCrashAtAnyPointCostsNoRow(Class<? extends Message> during) {
        for (int step = 2; step < 10; step++) {
            Glitches crash = Glitches.answering(step % 2, during, 1, Glitches.CRASH);
            Ending healthy = new Simulation("nicp2p", TWO_BY_FOUR)
                    .afterStep(step, fabric -> fabric.suffer(crash))
                    .run(1);

            assertThat(healthy.verdict()).isEqualTo(Verdict.PASS);
            assertThat(healthy.planned()).hasSize(STEPS).allMatch(row -> row.status() == Status.OK);
        }
    }

    @Test
    void wrongDataIsFoundInEveryStepThoughTheNextHasStarted() {
        for (Result planned : new Simulation("nicp2p", TWO_BY_FOUR).run(1).planned()) {
            Ending ending = new Simulation("nicp2p", TWO_BY_FOUR)
                    .afterStep(0, fabric -> fabric.corruptOnce(planned.transfer()))
                    .run(1);

            assertThat(ending.verdict()).isEqualTo(Verdict.FAIL);
            assertThat(ending.planned())
                    .filteredOn(row -> row.status() == Status.CORRUPT)
                    .extracting(Result::transfer)
                    .containsExactly(planned.transfer());
        }
    }

    /** When the check comes back, the next step has started, and with late counters the transfer has yet to be proven. */
    @ParameterizedTest
    @ValueSource(ints = {0, 5})
    void wrongDataThatWasFoundOutlastsAnInterruption(int lagSeconds) {

        for (Result planned :
                new Simulation("nicp2p", TWO_BY_FOUR).run(1).planned().subList(2, 10)) {
            Ending ending = new Simulation("nicp2p", TWO_BY_FOUR)
                    .afterStep(0, fabric -> {
                        fabric.suffer(interruptingAtWrongData(fabric, Duration.ofSeconds(lagSeconds)));
                        fabric.corruptOnce(planned.transfer());
                    })
                    .run(1);

            assertThat(ending.record().conclusion().stopped()).contains("interrupted");
            assertThat(ending.verdict()).isEqualTo(Verdict.FAIL);
            assertThat(ending.planned())
                    .filteredOn(row -> row.status() == Status.CORRUPT)
                    .extracting(Result::transfer)
                    .containsExactly(planned.transfer());
        }
    }

    @Test
    void aRankThatDiesWithAStepUnderWayIsTheOnlyOneBlamed() {
        for (int step = 2; step < 10; step++) {
            Ending ending = new Simulation("nicp2p", Cluster.of(4, 4))
                    .afterStep(step, fabric -> {
                        fabric.freeze(1);
                        fabric.raise(new Event.Closed(1, "closed its connection", null));
                    })
                    .run(1);

            assertThat(ending.ids()).containsExactly("node:lost/node1");
            assertThat(ending.hosts(Standing.GOOD)).containsExactly("node0", "node2", "node3");
        }
    }

    private static Glitches interruptingAtWrongData(SimulatedFabric fabric, Duration lag) {
        return new Glitches() {
            @Override
            public Duration counterLag(int rank) {
                return lag;
            }

            @Override
            public Event heard(Event event) {
                if (event instanceof Event.Received(int _, Message reply) && reportsWrongData(reply)) {
                    fabric.raise(new Event.Interrupted());
                }
                return event;
            }
        };
    }

    private static boolean reportsWrongData(Message reply) {
        return reply instanceof Message.Together both
                ? reportsWrongData(both.first()) || reportsWrongData(both.second())
                : reply instanceof Message.Finished finished
                        && !finished.corruptions().isEmpty();
    }
}

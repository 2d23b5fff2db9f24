package linkproof.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import linkproof.Refusal;
import linkproof.control.RunLog;
import linkproof.control.Switchboard.Event;
import linkproof.fabric.Nic;
import linkproof.fabric.Port;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.record.Conclusion.Timing;
import linkproof.record.Phase;
import linkproof.report.Format;
import linkproof.report.Runs;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Delivered;
import linkproof.run.Observer;
import linkproof.schedule.Transfer;
import linkproof.simulation.Simulation.Ending;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What goes wrong in linkproof itself is told, accuses no host, and passes nothing that it cost. */
class IncidentsTest {
    private static final Cluster CLUSTER = Cluster.of(4, 2);
    private static final int ALWAYS = Integer.MAX_VALUE;

    @Test
    void glitchesFromTheSeedNeitherAccuseAHealthyFabricNorPassAFaultyOne() {
        assertThat(Campaign.misledByGlitches(30, 8, 0)).isEmpty();
        assertThat(incidents(new Simulation("nicp2p", CLUSTER).glitching().run(1)))
                .isNotEmpty();
    }

    @ParameterizedTest
    @ValueSource(classes = {Message.Prepare.class, Message.Start.class, Message.Await.class, Message.Finish.class})
    void aCrashThatCostsNoRowIsToldAndTheRunPasses(Class<? extends Message> during) {
        Ending ending = suffering("nicp2p", Glitches.answering(2, during, 1, Glitches.CRASH))
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        assertThat(incidents(ending)).containsExactly("engine-crashed node2");
        assertThat(ending.hosts(Standing.GOOD)).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nicp2p", "bringup", "ring", "burnin"})
    void transfersThatCrashesCutShortEveryTimeAreLostAndTheIncidentsAreBounded(String preset) {
        Ending ending = suffering(preset, Glitches.answering(2, Message.Start.class, ALWAYS, Glitches.CRASH))
                .run(1);

        assertAccusesNoOne(ending);
        assertThat(ending.planned()).map(Result::status).containsOnly(Status.OK, Status.LOST);
        assertThat(incidents(ending)).hasSizeBetween(3, 6).contains("engine-crashed node2");
    }

    @Test
    void aCrashBecauseItsPortWentDownIsThePortsFault() {
        Nic down = Cluster.nic(new Port(0, 0), 16, false).outOfService(Nic.State.DOWN, "no carrier");
        Ending ending = new Simulation("nicp2p", CLUSTER)
                .afterStep(
                        0,
                        fabric -> fabric.suffer(new Glitches() {
                            @Override
                            public Message replyInstead(int rank, Message request) {
                                if (fabric.steps() > 0 || rank != 0 || !(request instanceof Message.Finish)) {
                                    return null;
                                }
                                fabric.raise(new Event.Received(0, new Message.NicFailed(0, down)));
                                return CRASH;
                            }
                        }))
                .run(1);

        assertThat(ending.planned().getFirst().status()).isEqualTo(Status.UNREACHABLE);
        assertThat(ending.hosts(Standing.BAD)).containsExactly("node0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nicp2p", "bringup", "ring", "burnin"})
    void anExceptionInAnAgentLeavesItsHostUntested(String preset) {
        Message error = new Message.Refused(IncidentKind.INTERNAL_ERROR, "Its agent met an internal error.");
        Ending ending = suffering(preset, Glitches.NONE)
                .afterStep(
                        preset.equals("ring") ? 0 : 1,
                        fabric -> fabric.suffer(Glitches.answering(2, Message.Finish.class, 1, error)))
                .run(1);

        assertAccusesNoOne(ending);
        assertThat(incidents(ending)).containsExactly("internal-error node2");
        assertThat(ending.hosts(Standing.UNTESTED)).containsExactly("node2");
    }

    @Test
    void aRankWhoseUcxWillNotStartRefusesTheRunUnlessItMayBeMissing() {
        Simulation simulation = suffering(
                "nicp2p",
                Glitches.answering(1, Message.Open.class, ALWAYS, new Message.Refused("UCX rejects a setting.")));

        assertThatThrownBy(() -> simulation.run(1)).isInstanceOf(Refusal.class).hasMessageContaining("node1");
        Ending ending = simulation.flag("allow-missing", true).run(1);
        assertAccusesNoOne(ending);
        assertThat(incidents(ending)).containsExactly("set-up node1");
        assertThat(ending.hosts(Standing.UNTESTED)).containsExactly("node1");
        assertThat(new Simulation("nicp2p", CLUSTER)
                        .flag("allow-missing", true)
                        .resuming(ending.record())
                        .run(1)
                        .verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void aNodeThatDiesAfterItsEngineCrashedIsStillLost() {
        Ending ending = suffering("nicp2p", Glitches.answering(2, Message.Start.class, 1, Glitches.CRASH))
                .afterStep(30, fabric -> fabric.freeze(2))
                .run(1);

        assertThat(incidents(ending)).containsExactly("engine-crashed node2");
        assertThat(ending.ids()).containsExactly("node:lost/node2");
        assertThat(ending.hosts(Standing.BAD)).containsExactly("node2");
    }

    @ParameterizedTest
    @CsvSource({"200, false", "5000, true", "3600000, true"})
    void aRankThatASignalReachesBeforeTheOthersIsNotBlamed(int millisBefore, boolean dropsOut) {
        Ending ending = new Simulation("nicp2p", CLUSTER)
                .afterStep(3, fabric -> {
                    fabric.freeze(2);
                    fabric.raise(new Event.Received(2, new Message.Signalled()));
                    fabric.raise(new Event.Closed(2, "closed its connection", null));
                    fabric.raiseAfter(Duration.ofMillis(millisBefore), new Event.Interrupted());
                })
                .run(1);

        assertAccusesNoOne(ending);
        assertThat(incidents(ending)).isEqualTo(dropsOut ? List.of("interrupted node2") : List.of());
    }

    @ParameterizedTest
    @CsvSource({"crash, false", "death, false", "port, false", "crash, true", "later death, true"})
    void corruptDataStandsWhateverElseBefallsItsStep(String mishap, boolean loaded) {
        Simulation simulation = new Simulation("nicp2p", Cluster.of(4, 1))
                .flag("parallel", true)
                .flag("bidirectional", loaded);
        Transfer first = simulation.run(1).planned().getFirst().transfer();
        int source = first.src().rank();
        Nic down = Cluster.nic(first.src(), 16, false).outOfService(Nic.State.DOWN, "no carrier");
        AtomicInteger finishes = new AtomicInteger();

        Ending ending = simulation
                .afterStep(0, fabric -> {
                    fabric.corruptOnce(first);
                    fabric.suffer(new Glitches() {
                        @Override
                        public Message replyInstead(int rank, Message request) {
                            int nth = rank == source && request instanceof Message.Finish
                                    ? finishes.incrementAndGet()
                                    : 0;
                            if (nth == (mishap.startsWith("later") ? 2 : 1) && !mishap.equals("crash")) {
                                fabric.raise(
                                        mishap.equals("port")
                                                ? new Event.Received(rank, new Message.NicFailed(0, down))
                                                : new Event.Closed(rank, "closed its connection", null));
                            }
                            return nth == 1 || (nth == 2 && loaded) ? CRASH : null;
                        }
                    });
                })
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(ending.planned())
                .filteredOn(row -> row.transfer().equals(first))
                .map(Result::status)
                .containsExactly(Status.CORRUPT);
    }

    @Test
    void anExceptionInTheDiagnosisKeepsTheRowsAndClearsNoHost() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        // Only the diagnosis makes a row slow.
        Observer failing = new Observer() {
            @Override
            public void result(Result row) {
                if (row.history().stream().anyMatch(attempt -> attempt.status() == Status.SLOW)) {
                    throw new StackOverflowError("too deep");
                }
            }
        };

        Ending ending = new Simulation("nicp2p", CLUSTER)
                .flag("tolerance", "20%")
                .disturbed((_, step) -> step == 3 ? 0.3 : 1)
                .observedBy(failing)
                .logged(new RunLog(log, "", 1 << 20))
                .mayStop()
                .run(1);

        assertAccusesNoOne(ending);
        assertThat(ending.planned()).hasSize(48);
        assertThat(incidents(ending)).containsExactly("internal-error null");
        assertThat(ending.hosts(Standing.GOOD)).isEmpty();
        assertThat(log.toString(UTF_8)).contains("StackOverflowError: too deep", "at linkproof.run.Run.");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void countersThatLagLeaveAParallelRunParallel(int seconds) {
        Simulation parallel = new Simulation("nicp2p", Cluster.of(16, 1))
                .flag("parallel", true)
                .flag("precision", "off");
        double usual = seconds(parallel.run(1), Phase.MEASURE);
        Set<List<Integer>> lagged = new HashSet<>();

        Ending ending = parallel.afterStep(
                        0,
                        fabric -> fabric.suffer(new Glitches() {
                            @Override
                            public Duration counterLag(int rank) {
                                return Duration.ofSeconds(lagged.add(List.of(rank, fabric.steps())) ? seconds : 0);
                            }
                        }))
                .run(1);

        assertThat(ending.verdict()).isEqualTo(Verdict.PASS);
        assertThat(seconds(ending, Phase.MEASURE) / usual)
                .isBetween(seconds > 2 ? 1.49 : 0.99, seconds > 2 ? 2.01 : 1.01);
    }

    @Test
    void timingsAddUpToTheClockAndMeasuringToTheRowsOfASerialRun() {
        AtomicReference<SimulatedFabric> clock = new AtomicReference<>();
        Ending ending = new Simulation("nicp2p", CLUSTER)
                .afterStep(0, clock::set)
                .disturbed((_, step) -> step == 5 ? 0 : 1)
                .run(1);

        double ofRows = ending.record().results().stream()
                .flatMap(row -> row.history().stream())
                .mapToDouble(attempt -> attempt.outcome() instanceof Delivered timed ? timed.seconds() : 0)
                .sum();
        assertThat(seconds(ending, Phase.MEASURE)).isCloseTo(ofRows, within(0.01));
        assertThat(seconds(ending, Phase.WAIT)).isPositive();
        assertThat(seconds(ending, Phase.values())).isCloseTo(clock.get().nanoTime() / 1e9, within(0.01));
    }

    @Test
    void aFullLogStillTakesIncidentsAndNeverTheToken() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();

        new Simulation("nicp2p", CLUSTER)
                .logged(new RunLog(log, "sesame", 2000))
                .afterStep(0, fabric -> fabric.raise(new Event.Received(1, new Message.Logged("TOKEN=sesame\u001b"))))
                .afterStep(
                        30, fabric -> fabric.suffer(Glitches.answering(2, Message.Start.class, ALWAYS, Glitches.CRASH)))
                .run(1);

        assertThat(log.size()).isLessThanOrEqualTo(2000);
        assertThat(log.toString(UTF_8))
                .containsSubsequence("TOKEN=<token>?", "nearly full", "node2 (rank 2): Incident engine-crashed")
                .doesNotContain("sesame");
    }

    @ParameterizedTest
    @EnumSource(names = {"TABLE", "HTML", "JUNIT", "JSON"})
    void reportsShowIncidents(Format format) {
        Message crash = new Message.EngineFailed("the engine exited with status 134 <b>");
        Ending ending = suffering("nicp2p", Glitches.answering(2, Message.Start.class, 2, crash))
                .run(1);

        assertThat(Runs.text(format, ending.record()))
                .contains(format == Format.JSON ? "\"what\":\"engine-crashed\"" : "engine-crashed on node2, 2 times")
                .contains(format == Format.HTML || format == Format.JUNIT ? "134 &lt;b&gt;" : "134 <b>");
    }

    private static Simulation suffering(String preset, Glitches glitches) {
        Simulation simulation = new Simulation(preset, CLUSTER).afterStep(0, fabric -> fabric.suffer(glitches));
        return preset.equals("burnin") ? simulation.flag("run-for", "20s") : simulation;
    }

    private static void assertAccusesNoOne(Ending ending) {
        assertThat(ending.failures()).isEmpty();
        assertThat(ending.hosts(Standing.BAD)).isEmpty();
        assertThat(ending.verdict()).isEqualTo(Verdict.INCOMPLETE);
    }

    private static List<String> incidents(Ending ending) {
        return ending.record().conclusion().incidents().stream()
                .map(incident -> incident.what() + " " + incident.host())
                .toList();
    }

    private static double seconds(Ending ending, Phase... phases) {
        return ending.record().conclusion().timings().stream()
                .filter(timing -> List.of(phases).contains(timing.phase()))
                .mapToDouble(Timing::seconds)
                .sum();
    }
}

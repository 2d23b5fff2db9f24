package linkproof.run;

import static linkproof.run.PlanTest.plan;
import static linkproof.run.PlanTest.schedule;
import static linkproof.run.PlanTest.transfer;
import static linkproof.run.PlanTest.transfers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Operation;
import linkproof.fabric.Port;
import linkproof.preset.Keys;
import linkproof.preset.Presets;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PatternsTest {
    @Test
    void aRingIsOneStepAlongEachRail() {
        assertThat(schedule("ring", 3, 2).steps().map(Step::transfers))
                .containsExactly(List.of(
                        transfer(0, 0, 1, 0),
                        transfer(0, 1, 1, 1),
                        transfer(1, 0, 2, 0),
                        transfer(1, 1, 2, 1),
                        transfer(2, 0, 0, 0),
                        transfer(2, 1, 0, 1)));
    }

    @ParameterizedTest
    @CsvSource({
        "alltoall, 2, rail, 1", "alltoall, 5, all, 1", "alltoall, 64, rail, 1", "alltoall, 67, rail, 2",
        "alltoall, 40, all, 2", "incast, 65, rail, 65", "incast, 66, rail, 132", "outcast, 34, all, 68"
    })
    void everyPairRunsOnceInWavesOfAtMost64Peers(String preset, int nodes, String pairs, int steps) {
        Schedule schedule = schedule(preset, nodes, 2, "pairs", pairs);
        List<Transfer> all = transfers(schedule);

        assertThat(schedule.stepCount()).isEqualTo(steps);
        assertThat(all.size())
                .isEqualTo(new HashSet<>(all).size())
                .isEqualTo(nodes * (nodes - 1) * (pairs.equals("all") ? 4 : 2));
        assertThat(all).noneMatch(one -> one.src().rank() == one.dst().rank());
        schedule.steps().forEach(step -> {
            Map<Port, List<Port>> peers = step.bothWays().transfers().stream()
                    .collect(Collectors.groupingBy(
                            Transfer::src, Collectors.mapping(Transfer::dst, Collectors.toList())));
            assertThat(peers.values())
                    .isNotEmpty()
                    .allMatch(ofANic ->
                            new HashSet<>(ofANic).size() <= 64 && ofANic.size() <= schedule.mostFlowsPerNic());
        });
    }

    @Test
    void eachNodeInTurnIsTheHub() {
        assertThat(schedule("incast", 3, 1)
                        .steps()
                        .flatMap(step ->
                                step.transfers().stream().map(one -> one.dst().rank())))
                .containsExactly(0, 0, 1, 1, 2, 2);
        assertThat(schedule("outcast", 3, 1)
                        .steps()
                        .flatMap(step ->
                                step.transfers().stream().map(one -> one.src().rank())))
                .containsExactly(0, 0, 1, 1, 2, 2);
    }

    @ParameterizedTest
    @CsvSource({
        "nicp2p, parallel, false",
        "nicp2p, parallel, true",
        "nicp2p, same-node, true",
        "nicp2p, nics-at-once, 2",
        "bringup, pairs, all",
        "bringup, only, node1"
    })
    void bidirectionalRunsTheSamePairsEachBesideItsReverse(String preset, String key, String value) {
        Schedule both = schedule(preset, 5, 3, key, value, "bidirectional", "true");

        assertThat(transfers(both)).containsExactlyInAnyOrderElementsOf(transfers(schedule(preset, 5, 3, key, value)));
        assertThat(both.steps()).isNotEmpty().allSatisfy(step -> {
            assertThat(step.transfers())
                    .isNotEmpty()
                    .allMatch(one -> step.transfers().contains(one.reversed()));
            assertThat(step.transfers()).map(Transfer::src).doesNotHaveDuplicates();
        });
    }

    @Test
    void theSeedChoosesTheHalves() {
        assertThat(transfers(schedule("bisection", 16, 1, "seed", "7")))
                .isEqualTo(transfers(schedule("bisection", 16, 1, "seed", "7")))
                .isNotEqualTo(transfers(schedule("bisection", 16, 1, "seed", "8")));
    }

    @Test
    void aRingOfRepairedNodesTakesInAFewOthers() {
        assertThat(transfers(schedule("ring", 40, 1, "only", "node30")))
                .map(one -> one.src().rank())
                .hasSize(4)
                .contains(30);
    }

    @Test
    void eachFlowOfANicHasABuffer() {
        assertThat(plan("alltoall", 9, 2).bufferBytesPerNic()).isEqualTo(16L << 20);
        assertThat(plan("sweep", 9, 2).bufferBytesPerNic()).isEqualTo(64L << 20);
    }

    @ParameterizedTest
    @CsvSource({
        "ring, iterations, 5", "ring, bidirectional, true", "ring, measure, latency", "latency, op, read",
        "latency, min-bandwidth, 1Gb/s", "nicp2p, max-latency, 5us", "nicp2p, run-for, 1h", "sweep, sizes, 1M..8"
    })
    void aSettingThatNoStageCanUseIsRefused(String preset, String key, String value) {
        assertThatThrownBy(() -> plan(preset, 4, 1, key, value))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("--" + key);
    }

    @Test
    void bringupReadsForBandwidthAndStillWritesForLatency() {
        assertThat(plan("bringup", 4, 1, "op", "read").legs())
                .map(leg -> leg.stage().settings().get(Keys.OP))
                .containsExactly(Operation.READ, Operation.WRITE);
    }

    @Test
    void everyShippedPresetIsPlannedForAHugeClusterWithoutWalkingIt() {
        long began = System.nanoTime();
        Stream<Plan> plans = Presets.shipped().names().stream()
                .filter(name -> !name.equals("pairs"))
                .map(name -> plan(name, 2048, 16));

        assertThat(plans).isNotEmpty().allMatch(plan -> plan.seconds() > 0);
        assertThat(Duration.ofNanos(System.nanoTime() - began)).isLessThan(Duration.ofSeconds(60));
    }
}

package linkproof.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import linkproof.fabric.Port;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TournamentTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyNodeCountUpTo257MeasuresEachPairOnceWithNoNicUsedTwiceInAStep(boolean parallel) {
        for (int nodes = 1; nodes <= 257; nodes++) {
            new Shape(nodes, 2, Pairs.ALL, parallel, true).verify();
        }
    }

    @Property(seed = "1", tries = 400)
    void everyChoiceOfPairsMeasuresExactlyThosePairs(
            @ForAll @IntRange(min = 1, max = 12) int nodes,
            @ForAll @IntRange(min = 1, max = 9) int nics,
            @ForAll Pairs pairs,
            @ForAll boolean parallel,
            @ForAll boolean sameNode) {
        new Shape(nodes, nics, pairs, parallel, sameNode).verify();
    }

    @Test
    void parallelStepsGrowWithTheNodeCountRoundedUpToEven() {
        for (int nodes = 2; nodes <= 257; nodes++) {
            int even = nodes + nodes % 2;
            assertThat(new Tournament(nodes, 8, Pairs.ALL, true, false).stepCount())
                    .isEqualTo(2L * (even - 1) * 8);
            assertThat(new Tournament(nodes, 8, Pairs.RAIL, true, false).stepCount())
                    .isEqualTo(2L * (even - 1));
        }
    }

    @Test
    void oddNodeCountGivesEachNodeOneBye() {
        Tournament tournament = new Tournament(7, 1, Pairs.ALL, true, false);
        List<Integer> byes = IntStream.range(0, 7)
                .mapToObj(round -> ranks(tournament.step(2L * round)))
                .flatMap(playing -> IntStream.range(0, 7).boxed().filter(rank -> !playing.contains(rank)))
                .toList();

        assertThat(byes).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6);
    }

    @Test
    void serialStepsFinishANodePairAndARoundBeforeTheNext() {
        List<Set<Integer>> meetings = new Tournament(4, 2, Pairs.ALL, false, false)
                .steps()
                .map(TournamentTest::ranks)
                .toList();

        for (int step = 0; step < 48; step++) {
            assertThat(meetings.get(step)).isEqualTo(meetings.get(step - step % 8));
        }
        for (int step = 0; step < 48; step += 16) {
            assertThat(meetings.get(step)).doesNotContainAnyElementsOf(meetings.get(step + 8));
        }
    }

    @Test
    void oneNodeHasWorkOnlyWithSameNodePairs() {
        assertThat(new Tournament(1, 4, Pairs.ALL, true, false).stepCount()).isZero();
        assertThat(new Tournament(1, 4, Pairs.RAIL, false, true).stepCount()).isEqualTo(12);
        assertThat(new Tournament(1, 4, Pairs.RAIL, true, true).stepCount()).isEqualTo(6);
    }

    @Test
    void theLastOfBillionsOfStepsIsReachedWithoutWalkingThem() {
        Tournament tournament = new Tournament(16_384, 8, Pairs.ALL, false, false);
        long steps = 16_384L * 16_383 * 64;

        assertThat(tournament.stepCount()).isEqualTo(steps);
        assertThat(ranks(tournament.step(steps - 1))).containsExactlyInAnyOrder(8_190, 8_191);
        assertThatThrownBy(() -> tournament.step(steps)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static Set<Integer> ranks(Step step) {
        Set<Integer> ranks = new HashSet<>();
        for (Transfer transfer : step.transfers()) {
            ranks.add(transfer.src().rank());
            ranks.add(transfer.dst().rank());
        }
        return ranks;
    }

    private record Shape(int nodes, int nics, Pairs pairs, boolean parallel, boolean sameNode) {
        /** Counts faults in bit sets, since an assertion for each of millions of transfers would take minutes. */
        void verify() {
            Tournament tournament = new Tournament(nodes, nics, pairs, parallel, sameNode);
            BitSet measured = new BitSet();
            BitSet busy = new BitSet();
            long transfers = 0;
            long badSteps = 0;
            for (long index = 0; index < tournament.stepCount(); index++) {
                List<Transfer> step = tournament.step(index).transfers();
                busy.clear();
                for (Transfer transfer : step) {
                    busy.set(number(transfer.src()));
                    busy.set(number(transfer.dst()));
                    measured.set(number(transfer.src()) * nodes * nics + number(transfer.dst()));
                }
                boolean sized = parallel ? !step.isEmpty() : step.size() == 1;
                badSteps += sized && busy.cardinality() == 2 * step.size() ? 0 : 1;
                transfers += step.size();
            }
            assertThat(badSteps).as("bad steps of %s", this).isZero();
            assertThat(measured).as("pairs of %s", this).isEqualTo(wanted());
            assertThat(transfers)
                    .as("transfers of %s", this)
                    .isEqualTo(measured.cardinality())
                    .isEqualTo(tournament.transferCount());
        }

        private BitSet wanted() {
            int ports = nodes * nics;
            BitSet wanted = new BitSet();
            for (int src = 0; src < ports; src++) {
                for (int dst = 0; dst < ports; dst++) {
                    boolean sameRail = src % nics == dst % nics;
                    boolean inside = src / nics == dst / nics;
                    wanted.set(src * ports + dst, inside ? sameNode && !sameRail : pairs == Pairs.ALL || sameRail);
                }
            }
            return wanted;
        }

        private int number(Port port) {
            return Objects.checkIndex(port.rank(), nodes) * nics + Objects.checkIndex(port.rail(), nics);
        }
    }
}

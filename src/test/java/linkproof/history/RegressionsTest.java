package linkproof.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import linkproof.cause.Diagnosis;
import linkproof.fabric.Direction;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.Finding.Suspect;
import linkproof.record.Conclusion;
import linkproof.record.Trend;
import linkproof.record.Trend.Point;
import linkproof.result.Attempt;
import linkproof.result.Percentiles;
import linkproof.result.Proof;
import linkproof.result.Reading;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.testing.Cards;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;

class RegressionsTest extends OnAHistory {
    @Test
    void anEvenlySlowerFabricIsOneRegressionUntilItRecovers() {
        formBaselines();
        Conclusion first = add(night().slow("", 0.75));
        assertThat(first.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(only(first).id()).isEqualTo("regression:slow");
        assertThat(only(first).age()).isEqualTo(new Age(Age.Novelty.NEW, Night.start(3)));
        assertThat(only(first).message()).contains("The whole fabric", "12 of 12 NICs", "also shows in load");
        assertThat(hosts(first, Standing.INCONCLUSIVE)).hasSize(6);

        for (int i = 0; i < 10; i++) {
            Conclusion next = add(night().slow("", 0.75));
            assertThat(next.verdict()).isEqualTo(Verdict.FAIL);
            assertThat(only(next).age()).isEqualTo(new Age(Age.Novelty.ONGOING, Night.start(3)));
        }

        Conclusion recovered = add(night());
        assertThat(recovered.verdict()).isEqualTo(Verdict.PASS);
        assertThat(ids(recovered.cleared())).containsExactly("regression:slow");
        assertThat(add(night()).cleared()).isEmpty();
        assertThat(only(add(night().slow("", 0.75))).age().state()).isEqualTo(Age.Novelty.NEW);
    }

    @Test
    void aSlowNicIsFollowedByNameThroughOtherRanksAndNodeSets() {
        formBaselines();
        Conclusion first = add(night().on("node4", "node2", "node0", "node1").slow("node2 nic1", 0.75));
        assertThat(only(first).id()).isEqualTo("regression:slow/node2/nic1");
        assertThat(only(first).direction()).isEqualTo(Direction.BOTH);
        assertThat(hosts(first, Standing.BAD)).containsExactly("node2");
        assertThat(hosts(first, Standing.UNTESTED)).containsExactly("node3", "node5");
        assertThat(only(add(night().slow("node2 nic1", 0.75))).age().state()).isEqualTo(Age.Novelty.ONGOING);
    }

    @Test
    void aDropInOneDirectionSaysWhich() {
        formBaselines();
        Finding finding = only(add(night().slow("node1 nic0 receive", 0.8)));
        assertThat(finding.direction()).isEqualTo(Direction.RECEIVE);
        assertThat(finding.message()).contains("node1 nic0 receives at");
    }

    @Test
    void oneSlowNicOfThreeIsNamedThoughMostOfTheRingIsSlow() {
        formBaselines(3, 1);
        assertThat(only(add(night(3, 1).slow("node2 nic0", 0.7))).id()).isEqualTo("regression:slow/node2/nic0");
    }

    @Test
    void betweenTwoNodesNeitherIsAccused() {
        formBaselines(2, 2);
        Conclusion conclusion = add(night(2, 2).slow("node1 nic1", 0.7));
        assertThat(only(conclusion).suspects()).extracting(Suspect::host).containsExactly("node0", "node1");
        assertThat(hosts(conclusion, Standing.BAD)).isEmpty();
    }

    @Test
    void aNodeAndARailAreOneFindingEach() {
        formBaselines(12, 4);
        assertThat(only(add(night(12, 4).slow("node3", 0.7))).id()).isEqualTo("regression:slow/node3");
        assertThat(only(add(night(12, 4).slow("nic2", 0.7))).id()).isEqualTo("regression:slow/rail2");
        assertThat(ids(add(night(12, 4)).cleared())).containsExactly("regression:slow/node3", "regression:slow/rail2");
    }

    @Test
    void aFallOfJustTheToleranceIsStillOneFinding() {
        formBaselines(64, 2);
        assertThat(only(add(night(64, 2).slow("", 0.901))).id()).isEqualTo("regression:slow");
    }

    @Test
    void nicsWhoseRowsTheDiagnosisBlamesOnASwitchAreNotAccused() {
        formBaselines(40, 1);
        Night night = night(40, 1)
                .finding(Finding.of(Kind.SWITCH, "slow").atSwitch("leaf1", null).saying("Slow."));
        night.rows(row -> row.outcome().bytesPerSecond() == null
                        || (row.src().rank() % 4 != 0 && row.dst().rank() % 4 != 0)
                ? row
                : row.withHistory(List.of(scaled(row, 0.5).outcome().judged(Status.SLOW, "50%"))));
        Conclusion conclusion = add(night);
        assertThat(conclusion.findings()).extracting(Finding::kind).containsExactly(Kind.REGRESSION, Kind.SWITCH);
        assertThat(hosts(conclusion, Standing.BAD)).isEmpty();
    }

    @Test
    void aRunWithNoLimitStopsSayingThatSpeedWasNotJudgedOnceItHasBaselines() {
        String note = "Stage load: " + Diagnosis.SPEED_NOT_JUDGED;
        assertThat(add(night().noting(note)).notes()).contains(note);
        formBaselines();
        assertThat(add(night().noting(note)).notes()).doesNotContain(note);
    }

    @Test
    void twoRunsMakeNoBaseline() {
        add(night());
        add(night());
        Conclusion third = add(night().slow("", 0.5));
        assertThat(third.findings()).isEmpty();
        assertThat(third.notes()).anyMatch(note -> note.contains("no baseline yet"));
        assertThat(add(night().slow("", 0.5)).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aHostThatFailedAndARunCutShortFormNoBaseline() {
        for (int i = 0; i < 3; i++) {
            Night night = night().slow("node2 nic1", 0.5);
            add(night.finding(Finding.of(Kind.NIC, "slow").nic(night.end(2, 1)).saying("Slow.")));
            add(night().slow("", 0.5).interrupted());
        }
        assertThat(add(night()).notes())
                .anyMatch(note -> note.contains("no baseline yet") && note.contains("node2 nic1"));
        assertThat(add(night().slow("", 0.75)).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void aSlowDriftIsCaughtAgainstTheEarliestRuns() {
        formBaselines();
        for (int percent = 99; percent >= 92; percent--) {
            assertThat(add(night().slow("", percent / 100.0)).verdict()).isEqualTo(Verdict.PASS);
        }
        assertThat(only(add(night().slow("", 0.89))).id()).isEqualTo("regression:slow");
    }

    @Test
    void aLastingImprovementRaisesTheBaseline() {
        formBaselines();
        for (int i = 0; i < 5; i++) {
            add(night().slow("", 1.3));
        }
        assertThat(add(night()).verdict()).isEqualTo(Verdict.FAIL);
    }

    @Test
    void oneFreakNightDoesNot() {
        add(night().slow("", 1.3));
        formBaselines();
        add(night().slow("", 1.3));
        assertThat(add(night()).verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void singleLowReadingsPageNobody() {
        for (int i = 0; i < 30; i++) {
            assertThat(add(night(8, 2).spoiling(0.02)).findings()).isEmpty();
        }
    }

    @Test
    void aLoneReadingUnderLoadIsARegressionOnceTheNextRunAgrees() {
        formBaselines();
        UnaryOperator<Result> congested =
                row -> row.stage().equals("load") && row.src().toString().equals("node1 nic0") ? scaled(row, 0.6) : row;
        Conclusion first = add(night().rows(congested));
        assertThat(first.findings()).isEmpty();
        assertThat(first.notes()).anyMatch(note -> note.contains("a single reading") && note.contains("node1 nic0"));
        assertThat(only(add(night().rows(congested))).id()).isEqualTo("regression:slow/node1/nic0");
    }

    @Test
    void aFabricThatFallsOnlyUnderLoadFailsAtOnce() {
        formBaselines();
        Conclusion conclusion = add(night().rows(row -> row.stage().equals("load") ? scaled(row, 0.6) : row));
        assertThat(only(conclusion).message()).startsWith("The whole fabric has dropped: in load");
    }

    @Test
    void flowsThatShareANicAddUpSoThatTheNumberOfNodesDoesNotMatter() {
        Function<Integer, UnaryOperator<Result>> allAtOnce = peers -> row -> row.stage()
                        .equals("bandwidth")
                ? row.withHistory(List.of(Attempt.measured(
                        0, new Reading(Night.RATE / peers, 1.0, new Percentiles(1, 1, 1, 1), null), Proof.PROVEN)))
                : row;
        for (int i = 0; i < 3; i++) {
            add(night(3, 1).rows(allAtOnce.apply(2)));
        }
        assertThat(add(night(6, 1).rows(allAtOnce.apply(5))).findings()).isEmpty();
        assertThat(add(night(6, 1).rows(allAtOnce.apply(7))).findings()).hasSize(1);
    }

    @Test
    void latencyMustMoreThanDoubleToRegress() {
        formBaselines();
        assertThat(add(night().rows(latencyOf(Night.LATENCY_NS * 22 / 10))).findings())
                .isEmpty();
        assertThat(only(add(night().rows(latencyOf(Night.LATENCY_NS * 3)))).message())
                .contains("4.5 us, 3.0 times its baseline of 1.5 us");
    }

    private static UnaryOperator<Result> latencyOf(long nanos) {
        Reading reading = new Reading(8, 1.0, new Percentiles(nanos, nanos, nanos, nanos), null);
        return row -> row.stage().equals("latency")
                ? row.withHistory(List.of(Attempt.pingPonged(row.outcome().step(), reading, Proof.PROVEN)))
                : row;
    }

    @Test
    void eachSizeOfASweepHasItsOwnBaseline() {
        Function<Double, UnaryOperator<Result>> sweep = share -> row -> {
            if (!row.stage().equals("bandwidth") || row.outcome().step() < 2) {
                return row;
            }
            Attempt small = scaled(row, 0.3 * share).outcome();
            return new Result(
                    row.stage(), row.src(), row.dst(), row.op(), row.transport(), 128 << 10, small, List.of(), false);
        };
        for (int i = 0; i < 4; i++) {
            assertThat(add(night().rows(sweep.apply(1.0))).findings()).isEmpty();
        }
        assertThat(only(add(night().rows(sweep.apply(0.7)))).message()).contains("in bandwidth (128K writes)");
    }

    @Test
    void otherSettingsHaveOtherBaselinesButAnotherToleranceDoesNot() {
        formBaselines();
        assertThat(add(night().reading().slow("", 0.5)).findings()).isEmpty();
        assertThat(add(night().setting("paths", "4").slow("", 0.5)).findings()).isEmpty();
        assertThat(add(night().setting("tolerance", "30%").slow("", 0.75)).findings())
                .isEmpty();
        assertThat(add(night().setting("tolerance", "3%").setting("paths", "1").slow("", 0.94))
                        .findings())
                .hasSize(1);
    }

    @Test
    void aUsersTuningHasBaselinesOfItsOwnButANewShippedTableKeepsTheOld() {
        formBaselines();
        assertThat(only(add(night().tuned("ours.toml", 2).slow("", 0.75))).message())
                .doesNotContain("bandwidth (");
        assertThat(only(add(night().tuned(null, 2).slow("", 0.75))).message()).contains("bandwidth (");
    }

    @Test
    void aNicThatMeetsOnlySlowerModelsHasNotRegressed() {
        for (int i = 0; i < 3; i++) {
            add(night().slow("node0", 0.5).slow("node1", 0.5));
        }
        for (int i = 0; i < 3; i++) {
            assertThat(add(night().on("node0", "node1", "node2")
                                    .slow("node0", 0.5)
                                    .slow("node1", 0.5))
                            .findings())
                    .isEmpty();
        }
    }

    @Test
    void aRegressionSaysWhatChangedWithIt() {
        formBaselines();
        UnaryOperator<Night> upgraded = night -> night.slow("", 0.75)
                .with("", "firmware", "28.41")
                .with("", "ucx", "1.23.0")
                .with("node1 nic0", "rate_bits_per_second", 200_000_000_000L)
                .with("node2 nic1", "pcie", Cards.pcie("0000:18:00.0", 8, 16, 32.0, 32.0));
        add(upgraded.apply(night()));
        assertThat(only(add(upgraded.apply(night()))).message())
                .contains(
                        "since the last good run, on 2026-03-03",
                        "firmware from 28.39 to 28.41 on 12 NICs",
                        "UCX from 1.22.0 to 1.23.0 on 12 NICs",
                        "rate from 400 Gb/s to 200 Gb/s on node1 nic0",
                        "PCIe from x16 at 32.0 GT/s to x8 at 32.0 GT/s on node2 nic1");
    }

    @Test
    void aReplacedCardIsNotedOnceAndHeldToTheOldBaseline() {
        formBaselines();
        assertThat(add(night().with("node3 nic0", "guid", "new")).notes())
                .anyMatch(note -> note.contains("replaced") && note.contains("to GUID new on node3 nic0"));
        Conclusion next = add(night().with("node3 nic0", "guid", "new").slow("node3 nic0", 0.5));
        assertThat(next.notes()).noneMatch(note -> note.contains("replaced"));
        assertThat(only(next).host()).isEqualTo("node3");
    }

    @Test
    void theConclusionHasTrendsOfTheFabricAndOfTheNicAtFault() {
        formBaselines();
        List<Trend> trends = add(night().exact().slow("node2 nic1", 0.5)).trends();
        assertThat(trends)
                .filteredOn(trend -> trend.host() == null)
                .extracting(Trend::measure)
                .containsExactly("bytes_per_second", "latency_ns", "bytes_per_second");
        assertThat(trends)
                .filteredOn(trend -> trend.host() != null)
                .hasSize(6)
                .allMatch(trend -> trend.nic().equals("nic1"));
        assertThat(trends.get(3).points()).hasSize(4).last().isEqualTo(new Point(Night.start(3), Night.RATE * 0.5));
        assertThat(trends.get(3).baseline()).isBetween(Night.RATE * 0.99, Night.RATE * 1.0);
    }
}

package linkproof.tuning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.units.ByteSize;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChoosingTest {
    private static final Workload WRITES = new Workload(Transport.TCP, Operation.WRITE, ByteSize.parse("1M"));
    private static final Choice CHEAP = new Choice(8, 4, 1);
    private static final Choice DEAR = new Choice(128, 64, 1);

    @ParameterizedTest
    @CsvSource({"0.995, 0, 8", "0.97, 0.002, 128", "0.97, 0.015, 8", "0.9, 0.5, 128"})
    void theCheapestWithinNoiseOfTheBestIsChosen(double share, double noise, int window) {
        List<Score> scores = List.of(new Score(DEAR, 1, noise), new Score(CHEAP, share, noise));

        assertThat(Rule.chosen(WRITES, 1, scores).choice().window()).isEqualTo(window);
    }

    @Test
    void aSlowRoundAndAWildReadingFavourNoOne() {
        List<Score> scores = Score.of(Map.of(
                CHEAP, new double[] {80, 8, 80, 40, 900, 80, 80, 80},
                DEAR, new double[] {100, 10, 100, 50, 100, 100, 100, 100}));

        assertThat(scores).containsExactly(new Score(CHEAP, 0.8, 0), new Score(DEAR, 1, 0));
    }

    @Test
    void theFastestClusterHasNoMoreSayThanAnother() {
        TuningTable fast = measured(50e9, 47e9);
        TuningTable slow = measured(0.7e9, 1e9);

        assertThat(fast.rules().getFirst().choice()).isEqualTo(CHEAP);
        Rule rule = merged(fast, slow).rules().getFirst();
        assertThat(rule.choice()).isEqualTo(DEAR);
        assertThat(rule.clusters()).isEqualTo(2);
        assertThat(rule.score(CHEAP).orElseThrow().share()).isCloseTo(Math.sqrt(0.7 / 0.94), within(0.001));
    }

    @Test
    void mergingInStepsGivesWhatMergingAtOnceDoes() {
        TuningTable one = measured(6, 10);
        TuningTable two = measured(7, 10);
        TuningTable three = measured(10, 8);

        assertThat(merged(merged(one, two), three)
                        .rules()
                        .getFirst()
                        .score(CHEAP)
                        .orElseThrow()
                        .share())
                .isCloseTo(
                        merged(one, two, three)
                                .rules()
                                .getFirst()
                                .score(CHEAP)
                                .orElseThrow()
                                .share(),
                        within(0.002));
    }

    @Test
    void aMeasurementBeatsAGuessAndTwoGuessesAreRefused() {
        assertThat(merged(guessed(CHEAP), measured(1, 2)).rules())
                .isEqualTo(measured(1, 2).rules());
        assertThatThrownBy(() -> merged(guessed(CHEAP), guessed(DEAR))).hasMessageContaining("differ on tcp write 1M");
    }

    @Test
    void aCandidateThatOneClusterDidNotTryIsLeftOutWithAWarning() {
        var narrow = new TuningTable(List.of(), List.of(Rule.chosen(WRITES, 1, List.of(new Score(CHEAP, 1, 0)))));
        var warnings = new ArrayList<String>();

        assertThat(Merge.of(List.of(narrow, measured(1, 2)), warnings::add)
                        .rules()
                        .getFirst()
                        .choice())
                .isEqualTo(CHEAP);
        assertThat(warnings).singleElement().asString().contains("1 of 2 candidates");
    }

    @Test
    void aTableThatIsAlreadyPartOfAnotherIsWarnedOf() {
        var east = new TuningTable(List.of("east"), measured(1, 2).rules());
        var west = new TuningTable(List.of("west"), measured(2, 1).rules());
        var warnings = new ArrayList<String>();

        Merge.of(List.of(merged(east, west), east), warnings::add);

        assertThat(warnings).singleElement().asString().contains("\"east\"", "counts twice");
    }

    @Property(seed = "8", tries = 200)
    void everyCandidateCanRunAndKeepsWhatTheUserSet(
            @ForAll @IntRange(max = 30) int power,
            @ForAll @IntRange(min = 1, max = 65_536) int value,
            @ForAll boolean window) {
        Settings fixed = Settings.NONE.with(window ? Keys.WINDOW : Keys.FLUSH_EVERY, value);

        assertThat(Choice.candidates(new ByteSize(1L << power), fixed))
                .isNotEmpty()
                .allMatch(choice -> choice.flushEvery() >= 1 && choice.flushEvery() <= choice.window())
                .allMatch(choice -> choice.window() <= 65_536)
                .allMatch(choice -> (window ? choice.window() : choice.flushEvery()) == value);
    }

    private static TuningTable measured(double cheap, double dear) {
        List<Score> scores =
                Score.of(Map.of(CHEAP, new double[] {cheap, cheap, cheap}, DEAR, new double[] {dear, dear, dear}));
        return new TuningTable(List.of(), List.of(Rule.chosen(WRITES, 1, scores)));
    }

    private static TuningTable guessed(Choice choice) {
        return new TuningTable(List.of(), List.of(new Rule(WRITES, choice, 1, List.of())));
    }

    private static TuningTable merged(TuningTable... tables) {
        return Merge.of(List.of(tables), warning -> {
            throw new AssertionError(warning);
        });
    }
}

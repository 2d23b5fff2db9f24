package linkproof.tuning;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How one candidate did.
 *
 * @param share its speed as a share of the best candidate's
 * @param noise the standard error of that, as a share of it
 */
public record Score(Choice choice, double share, double noise) {
    /** A normal distribution's quartiles lie so many standard deviations apart. */
    private static final double QUARTILES_APART = 1.349;

    /** The mean of the middle half has about this many times the standard error of the mean of all. */
    private static final double PRICE_OF_TRIMMING = 1.1;

    /**
     * Each reading is taken relative to those of its round, so that what slows a whole round favours no one.
     *
     * @param speeds for each candidate, its reading in each round
     */
    public static List<Score> of(Map<Choice, double[]> speeds) {
        int rounds = speeds.values().iterator().next().length;
        double[] levels = IntStream.range(0, rounds)
                .mapToDouble(round -> middle(speeds.values().stream()
                        .mapToDouble(readings -> Math.log(readings[round]))
                        .sorted()
                        .toArray()))
                .toArray();
        List<Score> scores = new ArrayList<>();
        speeds.forEach((choice, readings) -> {
            double[] relative = IntStream.range(0, rounds)
                    .mapToDouble(round -> Math.log(readings[round]) - levels[round])
                    .sorted()
                    .toArray();
            double deviation = (relative[rounds - 1 - rounds / 4] - relative[rounds / 4]) / QUARTILES_APART;
            scores.add(
                    new Score(choice, Math.exp(middle(relative)), PRICE_OF_TRIMMING * deviation / Math.sqrt(rounds)));
        });
        return relativeToTheBest(scores);
    }

    /** Rounded as a table holds them, so that a table's choice follows from its own figures. */
    static List<Score> relativeToTheBest(List<Score> scores) {
        double best = scores.stream().mapToDouble(Score::share).max().orElseThrow();
        return scores.stream()
                .map(score -> new Score(
                        score.choice, Math.max(0.001, rounded(score.share / best)), Math.min(1, rounded(score.noise))))
                .sorted(Comparator.comparing(Score::choice, Choice.CHEAPEST_FIRST))
                .toList();
    }

    private static double rounded(double share) {
        return Math.round(share * 1000) / 1000.0;
    }

    /** The mean of the middle half, which a few wild readings do not move. */
    private static double middle(double[] sorted) {
        return Arrays.stream(sorted, sorted.length / 4, sorted.length - sorted.length / 4)
                .average()
                .orElseThrow();
    }
}

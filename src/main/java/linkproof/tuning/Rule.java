package linkproof.tuning;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The settings for one workload, and for the sizes nearer to its size than to any other rule's.
 *
 * @param clusters how many clusters' measurements are behind it
 * @param scores empty for a rule that was not measured
 */
public record Rule(Workload workload, Choice choice, int clusters, List<Score> scores) {
    /** However steady the readings, so small a gain is not worth a dearer setting. */
    private static final double LEAST_MARGIN = 0.01;

    /** However unsteady they are, a setting that reads so much slower is not taken to be as good. */
    private static final double WIDEST_MARGIN = 0.04;

    private static final double STANDARD_ERRORS = 2;

    /** Takes the cheapest of the candidates that are within noise of the best. */
    public static Rule chosen(Workload workload, int clusters, List<Score> scores) {
        Score best = Collections.max(scores, Comparator.comparingDouble(Score::share));
        Choice cheapest = scores.stream()
                .filter(score -> score.share() >= best.share() * (1 - margin(score, best)))
                .map(Score::choice)
                .min(Choice.CHEAPEST_FIRST)
                .orElseThrow();
        return new Rule(workload, cheapest, clusters, scores);
    }

    private static double margin(Score one, Score other) {
        return Math.clamp(STANDARD_ERRORS * Math.hypot(one.noise(), other.noise()), LEAST_MARGIN, WIDEST_MARGIN);
    }

    public boolean isMeasured() {
        return !scores.isEmpty();
    }

    public Optional<Score> score(Choice candidate) {
        return scores.stream().filter(score -> score.choice().equals(candidate)).findAny();
    }
}

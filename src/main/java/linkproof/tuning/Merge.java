package linkproof.tuning;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import linkproof.Refusal;

/** Combines tables by each candidate's share of its own cluster's best, so that every cluster has the same say. */
public final class Merge {
    private Merge() {}

    /** Gives a rule for every workload that any table has, and warns of measurements that could not be used. */
    public static TuningTable of(List<TuningTable> tables, Consumer<String> warn) {
        warnOfRepeats(tables, warn);
        Map<Workload, List<Rule>> byWorkload = tables.stream()
                .flatMap(table -> table.rules().stream())
                .collect(Collectors.groupingBy(Rule::workload, TreeMap::new, Collectors.toList()));
        return new TuningTable(
                tables.stream()
                        .flatMap(table -> table.sources().stream())
                        .distinct()
                        .toList(),
                byWorkload.values().stream().map(rules -> merged(rules, warn)).toList());
    }

    private static void warnOfRepeats(List<TuningTable> tables, Consumer<String> warn) {
        Set<String> seen = new HashSet<>();
        tables.stream()
                .filter(table -> table.rules().stream().anyMatch(Rule::isMeasured))
                .flatMap(table -> table.sources().stream())
                .filter(source -> !seen.add(source))
                .findFirst()
                .ifPresent(source -> warn.accept("Two tables have the source \"" + source
                        + "\", so it counts twice. Leave out a table that is already merged into another."));
    }

    /** A measurement beats a guess. */
    private static Rule merged(List<Rule> rules, Consumer<String> warn) {
        Workload workload = rules.getFirst().workload();
        List<Rule> measured = rules.stream().filter(Rule::isMeasured).toList();
        if (measured.isEmpty() && rules.stream().map(Rule::choice).distinct().count() > 1) {
            throw new Refusal("The tables differ on " + workload
                    + ", and none has measurements to choose by. Delete all but one of those rules.");
        }
        if (measured.size() < 2) {
            return measured.isEmpty() ? rules.getFirst() : measured.getFirst();
        }
        List<Choice> tried = measured.stream()
                .flatMap(rule -> rule.scores().stream())
                .map(Score::choice)
                .distinct()
                .toList();
        List<Choice> everywhere = tried.stream()
                .filter(choice ->
                        measured.stream().allMatch(rule -> rule.score(choice).isPresent()))
                .toList();
        if (everywhere.isEmpty()) {
            throw new Refusal("The tables have no candidate in common for " + workload
                    + ". Tune each cluster with the same options.");
        }
        if (everywhere.size() < tried.size()) {
            warn.accept("For " + workload + ", only " + everywhere.size() + " of " + tried.size()
                    + " candidates are in every table. The others are left out.");
        }
        int clusters = measured.stream().mapToInt(Rule::clusters).sum();
        return Rule.chosen(
                workload,
                clusters,
                Score.relativeToTheBest(everywhere.stream()
                        .map(choice -> combined(choice, measured, clusters))
                        .toList()));
    }

    /** A geometric mean, in which a table that was itself merged counts for each of its clusters. */
    private static Score combined(Choice choice, List<Rule> rules, int clusters) {
        double logarithm = 0;
        double noise = 0;
        for (Rule rule : rules) {
            Score score = rule.score(choice).orElseThrow();
            double weight = (double) rule.clusters() / clusters;
            logarithm += weight * Math.log(score.share());
            noise = Math.hypot(noise, weight * score.noise());
        }
        return new Score(choice, Math.exp(logarithm), noise);
    }
}

package linkproof.tuning;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Rules, one for each workload at most.
 *
 * @param sources where the measurements were made, a sentence each
 */
public record TuningTable(List<String> sources, List<Rule> rules) {
    public TuningTable {
        rules = rules.stream().sorted(Comparator.comparing(Rule::workload)).toList();
    }

    /** The rule for the nearest size, if that is within a factor of it. Of two, the smaller size has the larger window. */
    Optional<Rule> nearest(Workload workload, double factor) {
        return rules.stream()
                .filter(rule -> rule.workload().distanceTo(workload) <= factor)
                .min(Comparator.comparingDouble(rule -> rule.workload().distanceTo(workload)));
    }
}

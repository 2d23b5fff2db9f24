package linkproof.diagnosis;

import static linkproof.Words.count;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.result.Result;

/** Findings for the bad rows that no part explains: one for each pair, or one for all where they are many. */
final class PairFindings {
    private static final int MOST_PAIRS = 32;

    private PairFindings() {}

    static List<Finding> of(Analysis analysis) {
        List<Finding> findings = new ArrayList<>();
        for (Symptom symptom : Symptom.values()) {
            List<Result> rows = analysis.cover(symptom).unexplained();
            Map<Set<End>, List<Result>> byPair = rows.stream()
                    .collect(Collectors.groupingBy(
                            row -> Set.of(row.src(), row.dst()), LinkedHashMap::new, Collectors.toList()));
            if (byPair.size() > MOST_PAIRS) {
                findings.add(scattered(new Observed(analysis, symptom, rows)));
            } else {
                byPair.values().forEach(pair -> findings.add(pair(new Observed(analysis, symptom, pair))));
            }
        }
        return findings;
    }

    private static Finding pair(Observed observed) {
        return graded(draft(observed.symptom(), observed.rows()), observed)
                .saying(measured(observed, observed.rows()) + " Each NIC works with other partners."
                        + observed.support() + " Check the route between them, and any filter on it.");
    }

    /** A probe does not fail the run by itself, unless its data was wrong. */
    private static FindingDraft graded(FindingDraft draft, Observed observed) {
        boolean onlyProbes = observed.rows().stream().allMatch(Result::probe) && observed.symptom() != Symptom.CORRUPT;
        return onlyProbes ? draft.warning() : draft;
    }

    /** Names the pair of one row, or of a row and its reverse, alike whatever the order of the ranks. */
    static FindingDraft draft(Symptom symptom, List<Result> rows) {
        Result first = first(rows);
        FindingDraft draft = Finding.of(Kind.PAIR, symptom.toString()).pair(first.src(), first.dst());
        return rows.size() > 1 ? draft.direction(Direction.BOTH) : draft;
    }

    static String measured(Observed observed, List<Result> rows) {
        Result first = first(rows);
        String ends = rows.size() > 1
                ? "between " + first.src() + " and " + first.dst()
                : "from " + first.src() + " to " + first.dst();
        return "Transfers " + ends + " " + observed.plural() + ".";
    }

    private static Result first(List<Result> rows) {
        return rows.stream()
                .min(Comparator.comparing(row -> row.src().toString()))
                .orElseThrow();
    }

    private static Finding scattered(Observed observed) {
        List<String> commonest = observed.rows().stream()
                .flatMap(row -> Stream.of(row.src(), row.dst()))
                .collect(Collectors.groupingBy(end -> end, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .sorted(Map.Entry.<End, Long>comparingByValue().reversed())
                .map(nic -> nic.getKey() + " (" + nic.getValue() + ")")
                .toList();
        return graded(Finding.of(Kind.FABRIC, "scattered-" + observed.symptom()), observed)
                .saying(count(observed.rows().size(), "transfer") + " " + observed.plural()
                        + ", and no one part explains them. The NICs in most of them are " + Words.firstFew(commonest)
                        + "."
                        + observed.support()
                        + " Check the routes between switches; --topology lets a run name a switch.");
    }
}

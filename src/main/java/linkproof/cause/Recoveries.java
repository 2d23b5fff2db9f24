package linkproof.cause;

import static linkproof.Words.count;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.judge.Symptom;
import linkproof.locate.StageAnalysis;
import linkproof.result.Result;
import linkproof.route.Layout;
import linkproof.route.Part;

/** Rows that were bad at first and passed a retest. They are noise, unless they gather on one NIC or node. */
final class Recoveries {
    private static final int FEWEST_TO_GATHER = 3;
    private static final int TIMES_THE_REST = 4;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final int[] rowsByLink;
    private final int[] recoveredByLink;
    private long rows;
    private long slow;
    private long unreachable;

    Recoveries(StageAnalysis analysis) {
        this.analysis = analysis;
        layout = analysis.layout();
        rowsByLink = new int[layout.linkCount()];
        recoveredByLink = new int[layout.linkCount()];
        for (Result row : analysis.rows()) {
            if (!row.probe() && analysis.passes(row)) {
                add(
                        row,
                        row.attempts().isEmpty()
                                ? Optional.empty()
                                : row.attempts().stream()
                                        .flatMap(attempt -> Symptom.of(row, attempt, analysis.references()).stream())
                                        .filter(Symptom::mayPass)
                                        .findFirst());
            }
        }
    }

    private void add(Result row, Optional<Symptom> atFirst) {
        rows++;
        slow += atFirst.equals(Optional.of(Symptom.SLOW)) ? 1 : 0;
        unreachable += atFirst.equals(Optional.of(Symptom.UNREACHABLE)) ? 1 : 0;
        for (int link :
                new int[] {layout.out(row.src().port()), layout.in(row.dst().port())}) {
            rowsByLink[link]++;
            recoveredByLink[link] +=
                    atFirst.filter(symptom -> !isAccused(row, symptom)).isPresent() ? 1 : 0;
        }
    }

    private boolean isAccused(Result row, Symptom symptom) {
        return IntStream.of(layout.path(row.transfer())).anyMatch(analysis.explanation(symptom)::accuses);
    }

    Optional<String> note() {
        List<String> sorts = new ArrayList<>();
        if (slow > 0) {
            sorts.add(count(slow, "slow reading"));
        }
        if (unreachable > 0) {
            sorts.add(count(unreachable, "unreachable pair"));
        }
        return sorts.isEmpty()
                ? Optional.empty()
                : Optional.of(String.join(" and ", sorts) + " recovered when retested; the rows keep every attempt.");
    }

    List<Finding> warnings() {
        List<Finding> warnings = new ArrayList<>();
        for (Node node : slow + unreachable < FEWEST_TO_GATHER ? List.<Node>of() : layout.nodes()) {
            List<Port> nics = layout.ports(new Part.OneNode(node.rank())).stream()
                    .filter(port -> gathering(new Part.OneNic(port)).isPresent())
                    .toList();
            if (nics.size() > 1 && gathering(new Part.OneNode(node.rank())).isPresent()) {
                warnings.add(warning(new Part.OneNode(node.rank())));
            } else {
                nics.forEach(port -> warnings.add(warning(new Part.OneNic(port))));
            }
        }
        return warnings;
    }

    private Finding warning(Part part) {
        Direction direction = gathering(part).orElseThrow();
        return new PartNames(layout)
                .name(part, Finding.of(PartNames.kind(part), "intermittent"))
                .warning()
                .direction(direction)
                .showing(
                        new Figures.Recovered(sum(part, direction, recoveredByLink), sum(part, direction, rowsByLink)));
    }

    private Optional<Direction> gathering(Part part) {
        List<Direction> directions = Stream.of(Direction.SEND, Direction.RECEIVE)
                .filter(direction -> gathers(part, direction))
                .toList();
        return directions.size() == 2
                ? Optional.of(Direction.BOTH)
                : directions.stream().findFirst();
    }

    private boolean gathers(Part part, Direction direction) {
        long recovered = sum(part, direction, recoveredByLink);
        long all = sum(part, direction, rowsByLink);
        double elsewhere = (double) (slow + unreachable - sum(part, Direction.BOTH, recoveredByLink))
                / Math.max(1, rows - sum(part, Direction.BOTH, rowsByLink));
        return recovered >= FEWEST_TO_GATHER && 2 * recovered > all && recovered >= TIMES_THE_REST * elsewhere * all;
    }

    private long sum(Part part, Direction direction, int[] byLink) {
        return IntStream.of(layout.links(part, direction))
                .map(link -> byLink[link])
                .sum();
    }
}

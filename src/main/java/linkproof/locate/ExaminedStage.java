package linkproof.locate;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.Result;
import linkproof.route.Layout;
import linkproof.schedule.Pattern;

/**
 * What one stage shows at one size.
 *
 * @param analysis in a loaded stage, that of its parts apart from the load
 */
public record ExaminedStage(Stage stage, StageAnalysis analysis, Optional<LoadAnalysis> load) {
    public static ExaminedStage of(Evidence evidence, Stage stage, KnownFaults known) {
        Layout layout = new Layout(takingPart(evidence, stage), evidence.topology());
        if (stage.measure() == Measure.LOAD) {
            LoadAnalysis load = new LoadAnalysis(evidence, stage, layout, known);
            return new ExaminedStage(stage, load.parts(), Optional.of(load));
        }
        return new ExaminedStage(
                stage,
                new StageAnalysis(
                        stage, evidence.rowsOf(stage), evidence.finder(stage), evidence.preflight(), layout, known),
                Optional.empty());
    }

    /** Nothing speaks for a node that the user left out, so it would make every part that holds it suspect. */
    private static List<Node> takingPart(Evidence evidence, Stage stage) {
        if (stage.pattern() != Pattern.PAIRS && !stage.settings().isSet(Keys.ONLY)) {
            return evidence.nodes();
        }
        Set<Integer> ranks = evidence.rowsOf(stage).stream()
                .flatMap(row -> Stream.of(row.src().rank(), row.dst().rank()))
                .collect(Collectors.toSet());
        return evidence.nodes().stream()
                .map(node -> ranks.contains(node.rank()) ? node : node.lostBecause("was left out"))
                .toList();
    }

    /** The rows in which an attempt's status changes. */
    public Stream<Result> rejudged() {
        return load.map(LoadAnalysis::rejudged)
                .orElseGet(() -> Stream.concat(analysis.rows().stream(), analysis.accountedFor().stream())
                        .flatMap(row -> analysis.references().rejudged(row).stream()));
    }
}

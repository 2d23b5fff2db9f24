package linkproof.report;

import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;

/** A grid per stage, in which a bad sender shows as a row and a bad receiver as a column. */
final class MatrixReport {
    private static final int MOST_NICS = 32;

    private final Report report;
    private final PrintWriter out;

    MatrixReport(Report report, PrintWriter out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        new HeaderText(report).print(out);
        out.println();
        for (StageResults stage : report.stages()) {
            if (!stage.rows().isEmpty()) {
                finestThatFits(stage).forEach(out::println);
                out.println();
            }
            new SummaryText(report, stage).print(out);
            out.println();
        }
        ConclusionText.print(report, out);
    }

    private List<String> finestThatFits(StageResults stage) {
        MatrixText text = new MatrixText(report, stage);
        Optional<List<String>> ofNics = Matrix.ofNics(stage.rows(), report.names(), MOST_NICS)
                .flatMap(nics -> text.figures(nics).or(() -> text.marks(nics)));
        return ofNics.orElseGet(() -> {
            Matrix nodes = Matrix.ofNodes(stage.rows(), report.names(), text.mostMarks());
            return text.figures(nodes).or(() -> text.marks(nodes)).orElseThrow();
        });
    }
}

package linkproof.report;

/** A grid per stage, in which a bad sender shows as a row and a bad receiver as a column. */
final class MatrixReport {
    private static final int MOST_NICS_ON_A_TERMINAL = 128;

    private final Report report;
    private final Page out;

    MatrixReport(Report report, Page out) {
        this.report = report;
        this.out = out;
    }

    void write() {
        new HeaderText(report).print(out);
        out.println();
        for (StageResults stage : report.stages()) {
            if (!stage.rows().isEmpty()) {
                draw(stage);
                out.println();
            }
            new SummaryText(report, stage).print(false, out);
            out.println();
        }
        ConclusionText.print(report.run(), out);
    }

    private void draw(StageResults stage) {
        MatrixText text = new MatrixText(report, stage, out);
        if (out.screen().isTerminal()) {
            Matrix.ofNics(stage.rows(), report.names(), MOST_NICS_ON_A_TERMINAL)
                    .ifPresentOrElse(
                            text::printFigures,
                            () -> text.printMarks(Matrix.ofNodes(stage.rows(), report.names(), text.mostMarks())));
        } else {
            text.printFigures(Matrix.whole(stage.rows(), report.names()));
        }
    }
}

package linkproof.report;

import java.io.PrintWriter;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.record.End;
import linkproof.record.Result;
import linkproof.record.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/** A grid per stage, in which a bad sender shows as a row and a bad receiver as a column. */
final class MatrixReport {
    private static final int MOST_NICS = 32;
    private static final BinaryOperator<Result> WORSE = BinaryOperator.maxBy(
            Comparator.comparing((Result row) -> row.status() != Status.OK).thenComparing(Report.FASTEST_FIRST));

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
                writeGrid(stage);
                out.println();
            }
            new SummaryText(report, stage).print(out);
            out.println();
        }
        ConclusionText.print(report, out);
    }

    private void writeGrid(StageResults stage) {
        boolean byNic = axis(stage.rows(), nic -> nic).size() <= MOST_NICS;
        UnaryOperator<End> place = byNic ? nic -> nic : nic -> new End(nic.rank(), nic.host(), "", 0);
        Collection<End> axis = axis(stage.rows(), place);
        Map<Transfer, Result> cells = new HashMap<>();
        for (Result row : stage.rows()) {
            cells.merge(
                    new Transfer(
                            place.apply(row.src()).port(),
                            place.apply(row.dst()).port()),
                    row,
                    WORSE);
        }

        Columns grid = new Columns(line("", "", axis, to -> report.names().host(to) + " "))
                .rightAligned(IntStream.range(2, axis.size() + 2).toArray());
        if (byNic) {
            grid.row(line("", "", axis, to -> to.nic() + " "));
        }
        for (End from : axis) {
            String host = report.names().host(from);
            grid.row(line(host, from.nic(), axis, to -> cell(cells.get(new Transfer(from.port(), to.port())))));
        }
        out.println("Stage " + Printable.of(stage.name()) + ": " + report.unit() + " from row to column"
                + (byNic ? "" : ", the worst NIC pair of each node pair") + " (* slow, . not run)");
        grid.print(out);
    }

    private static Collection<End> axis(List<Result> rows, UnaryOperator<End> place) {
        Collection<End> axis = new TreeSet<>(Comparator.comparing(End::port));
        for (Result row : rows) {
            axis.add(place.apply(row.src()));
            axis.add(place.apply(row.dst()));
        }
        return axis;
    }

    private static String[] line(String host, String nic, Collection<End> axis, Function<End, String> cell) {
        return Stream.concat(Stream.of(host, nic), axis.stream().map(cell)).toArray(String[]::new);
    }

    /** Every cell ends in a mark or a space, so that the digits of a column line up. */
    private String cell(@Nullable Result row) {
        if (row == null) {
            return ". ";
        }
        return report.amountOr(row, row.status().toString()) + (row.status() == Status.SLOW ? "*" : " ");
    }
}

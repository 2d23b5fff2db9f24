package linkproof.report;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A table of aligned text. Cells are made {@link Printable}, and a column in which every row is empty is left out, so
 * that a table can offer columns that only some runs fill.
 */
public final class Columns {
    private static final String GAP = "  ";

    private final String[] headings;
    private final List<String[]> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();

    private String margin = "";

    /** Where every heading is empty, no line is printed for them. */
    public Columns(String... headings) {
        this.headings = printable(headings);
    }

    /** Columns count from 0. */
    public Columns rightAligned(int... columns) {
        Arrays.stream(columns).forEach(rightAligned::set);
        return this;
    }

    public Columns indented() {
        margin = GAP;
        return this;
    }

    public Columns row(String... cells) {
        if (cells.length != headings.length) {
            throw new IllegalArgumentException(cells.length + " cells for " + headings.length + " columns");
        }
        rows.add(cells);
        return this;
    }

    public void print(PrintWriter out) {
        print(rows, out);
    }

    /** Prints these rows in place of its own. It reads them twice and keeps none, so they may be a view of millions. */
    void print(List<String[]> body, PrintWriter out) {
        int[] widestCell = new int[headings.length];
        for (String[] row : body) {
            Arrays.setAll(widestCell, column -> Math.max(widestCell[column], width(Printable.of(row[column]))));
        }
        if (body.isEmpty()) {
            Arrays.setAll(widestCell, column -> width(headings[column]));
        }
        if (!String.join("", headings).isEmpty()) {
            out.println(line(headings, widestCell));
        }
        body.forEach(row -> out.println(line(printable(row), widestCell)));
    }

    private String line(String[] cells, int[] widestCell) {
        StringBuilder line = new StringBuilder(margin);
        for (int column = 0; column < cells.length; column++) {
            if (widestCell[column] > 0) {
                String cell = cells[column];
                String padding = " ".repeat(Math.max(widestCell[column], width(headings[column])) - width(cell));
                line.append(rightAligned.get(column) ? padding + cell : cell + padding)
                        .append(GAP);
            }
        }
        return line.toString().stripTrailing();
    }

    private static int width(String cell) {
        return cell.codePointCount(0, cell.length());
    }

    private static String[] printable(String[] cells) {
        return Arrays.stream(cells).map(Printable::of).toArray(String[]::new);
    }
}

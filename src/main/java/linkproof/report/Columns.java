package linkproof.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table of aligned text. Cells are made {@link Printable}, and a column in which every row is empty is left out, so
 * that a table can offer columns that only some runs fill.
 *
 * <p>To fit a terminal, it drops its optional columns, wraps its prose, shortens its names, and at last continues in
 * further blocks, each of which repeats the key columns.
 */
public final class Columns {
    private static final String GAP = "  ";
    private static final int SHORTEST_NAME = 12;
    private static final int NARROWEST_PROSE = 28;

    /** Gives a cell of the body its colour, or none. */
    interface Painter {
        @Nullable
        Colour of(int row, int column);
    }

    private final List<String[]> headings = new ArrayList<>();
    private final List<String[]> rows = new ArrayList<>();
    private final int count;
    private final BitSet rightAligned = new BitSet();
    private int[] optional = {};
    private int[] names = {};
    private int keys = 1;
    private boolean endsInProse;
    private Painter painter = (_, _) -> null;
    private String margin = "";

    /** Where every heading is empty, no line is printed for them. */
    public Columns(String... headings) {
        count = headings.length;
        under(headings);
    }

    /** Adds a line of headings above those that it has. */
    Columns under(String... higher) {
        if (!String.join("", higher).isEmpty()) {
            headings.addFirst(higher);
        }
        return this;
    }

    /** Columns count from 0. */
    public Columns rightAligned(int... columns) {
        Arrays.stream(columns).forEach(rightAligned::set);
        return this;
    }

    /** Those that a terminal can do without, the least useful first. */
    Columns optional(int... columns) {
        optional = columns;
        return this;
    }

    /** Those whose cells may lose their beginning. */
    Columns names(int... columns) {
        names = columns;
        return this;
    }

    /** How many of the first columns say which row it is. */
    public Columns keys(int leading) {
        keys = leading;
        return this;
    }

    public Columns endingInProse() {
        endsInProse = true;
        return this;
    }

    Columns paintedBy(Painter cells) {
        painter = cells;
        return this;
    }

    public Columns indented() {
        margin = GAP;
        return this;
    }

    public Columns row(String... cells) {
        if (cells.length != count) {
            throw new IllegalArgumentException(cells.length + " cells for " + count + " columns");
        }
        rows.add(cells);
        return this;
    }

    public void print(Page out) {
        print(rows, out);
    }

    /** Prints these rows in place of its own. It reads them again and again and keeps none, so they may be a view of millions. */
    void print(List<String[]> body, Page out) {
        int[] widths = new int[count];
        body.forEach(row -> Arrays.setAll(widths, column -> Math.max(widths[column], width(row[column]))));
        for (String[] line : headings) {
            Arrays.setAll(
                    widths,
                    column ->
                            widths[column] == 0 && !body.isEmpty() ? 0 : Math.max(widths[column], width(line[column])));
        }
        List<int[]> blocks =
                out.screen().isTerminal() ? fitted(widths, out.screen().columns() - margin.length()) : List.of(widths);
        for (int block = 0; block < blocks.size(); block++) {
            if (block > 0) {
                out.println();
            }
            for (String[] line : headings) {
                print(line, -1, blocks.get(block), out);
            }
            for (int row = 0; row < body.size(); row++) {
                print(body.get(row), row, blocks.get(block), out);
            }
        }
    }

    /** The widths of the columns in each block, 0 for those that it lacks. */
    private List<int[]> fitted(int[] widths, int room) {
        for (int column : optional) {
            widths[column] = span(widths, NARROWEST_PROSE) > room ? 0 : widths[column];
        }
        for (int excess = span(widths, 0) - room; excess > 0; excess--) {
            IntStream.of(names)
                    .boxed()
                    .filter(column -> widths[column] > SHORTEST_NAME)
                    .max(Comparator.comparingInt(column -> widths[column]))
                    .ifPresent(widest -> widths[widest]--);
        }
        int[] onlyKeys = Arrays.copyOf(Arrays.copyOf(widths, keys), count);
        List<int[]> blocks = new ArrayList<>(List.of(onlyKeys.clone()));
        for (int column = keys; column < count; column++) {
            int[] block = blocks.getLast();
            boolean empty = Arrays.equals(block, onlyKeys);
            block[column] = widths[column];
            if (!empty && span(block, 0) > room) {
                block[column] = 0;
                blocks.add(onlyKeys.clone());
                blocks.getLast()[column] = widths[column];
            }
        }
        return blocks;
    }

    /** The length of a line in which the prose takes so much at most. */
    private int span(int[] widths, int prose) {
        return IntStream.range(0, count)
                        .map(column -> isProse(column) ? Math.min(prose, widths[column]) : widths[column])
                        .filter(width -> width > 0)
                        .map(width -> width + GAP.length())
                        .sum()
                - GAP.length();
    }

    /** @param row -1 for headings */
    private void print(String[] cells, int row, int[] widths, Page out) {
        StringBuilder line = new StringBuilder(margin);
        for (int column = 0; column < count; column++) {
            if (widths[column] > 0 && !isProse(column)) {
                String cell = Page.shortened(Printable.of(cells[column]), widths[column]);
                String padding = " ".repeat(widths[column] - Page.width(cell));
                Colour colour = row < 0 || !out.screen().coloured() ? null : painter.of(row, column);
                String shown = colour == null ? cell : colour.on(cell);
                line.append(rightAligned.get(column) ? padding + shown : shown + padding)
                        .append(GAP);
            }
        }
        String prose = endsInProse && widths[count - 1] > 0 ? Printable.of(cells[count - 1]) : "";
        end(line.toString(), prose, row < 0, out);
    }

    /** Prose wraps in its own column, or goes under its row where that would be too narrow. */
    private void end(String start, String prose, boolean heading, Page out) {
        int room = out.screen().columns() - Page.width(start);
        if (prose.isEmpty() || Page.width(prose) <= room) {
            out.println((start + prose).stripTrailing());
        } else if (room >= NARROWEST_PROSE) {
            List<String> lines = Page.wrapped(prose, room, 0);
            out.println(start + lines.getFirst());
            lines.stream().skip(1).forEach(more -> out.println(" ".repeat(Page.width(start)) + more));
        } else {
            out.println(start.stripTrailing());
            if (!heading) {
                out.println(margin + GAP + GAP + prose);
            }
        }
    }

    private boolean isProse(int column) {
        return endsInProse && column == count - 1;
    }

    private static int width(String cell) {
        return Page.width(Printable.of(cell));
    }
}

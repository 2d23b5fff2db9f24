package linkproof.report;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.report.digest.RowRanking;
import linkproof.result.Result;
import org.jspecify.annotations.Nullable;

/** The rows of a stage in a square, whose lines are NICs, nodes or groups of nodes. A cell holds its worst row. */
final class Matrix {
    private static final int MOST_LINES = 4096;

    /** The name of a row, and of the column with the same index. Only the line of a NIC has a {@code nic}. */
    record Heading(String host, String nic) {
        @Override
        public String toString() {
            return (host + " " + nic).strip();
        }
    }

    private final List<Heading> lines;
    private final String scope;
    private final List<Result> rows;

    /** The positions of the rows, plus 1, since millions of them would not fit as objects. */
    private final int[] cells;

    private Matrix(List<Heading> lines, String scope, List<Result> rows, ToIntFunction<End> line) {
        this.lines = lines;
        this.scope = scope;
        this.rows = rows;
        cells = new int[lines.size() * lines.size()];
        for (int position = 0; position < rows.size(); position++) {
            Result row = rows.get(position);
            int index = line.applyAsInt(row.src()) * lines.size() + line.applyAsInt(row.dst());
            if (cells[index] == 0 || RowRanking.ORDER.compare(row, rows.get(cells[index] - 1)) > 0) {
                cells[index] = position + 1;
            }
        }
    }

    /** For a file: by NIC up to a size that a spreadsheet still opens, and by node beyond. */
    static Matrix whole(List<Result> rows, HostNames names) {
        return ofNics(rows, names, MOST_LINES).orElseGet(() -> ofNodes(rows, names, MOST_LINES));
    }

    static Optional<Matrix> ofNics(List<Result> rows, HostNames names, int most) {
        List<End> nics = distinct(rows, End::port);
        if (nics.size() > most) {
            return Optional.empty();
        }
        List<Heading> lines = nics.stream()
                .map(nic -> new Heading(names.host(nic), nic.nic()))
                .toList();
        Map<Port, Integer> lineOfNic = new HashMap<>();
        nics.forEach(nic -> lineOfNic.put(nic.port(), lineOfNic.size()));
        return Optional.of(new Matrix(lines, "", rows, nic -> lineOfNic.getOrDefault(nic.port(), 0)));
    }

    /** Where there are more than {@code most} nodes, neighbours share a line, which is named after the first. */
    static Matrix ofNodes(List<Result> rows, HostNames names, int most) {
        List<End> nodes = distinct(rows, End::rank);
        int span = Math.ceilDiv(nodes.size(), most);
        List<Heading> lines = new ArrayList<>();
        Map<Integer, Integer> lineOfRank = new HashMap<>();
        for (int i = 0; i < nodes.size(); i++) {
            lineOfRank.put(nodes.get(i).rank(), i / span);
            if (i % span == 0) {
                lines.add(new Heading(names.host(nodes.get(i)), ""));
            }
        }
        String scope = span == 1
                ? ", the worst NIC pair of each node pair"
                : ", the worst NIC pair among " + span + " nodes a line";
        return new Matrix(lines, scope, rows, end -> lineOfRank.getOrDefault(end.rank(), 0));
    }

    List<Heading> lines() {
        return lines;
    }

    /** What a cell stands for, as the end of a title. */
    String scope() {
        return scope;
    }

    @Nullable
    Result cell(int from, int to) {
        int held = cells[from * lines.size() + to];
        return held == 0 ? null : rows.get(held - 1);
    }

    private static <K extends Comparable<K>> List<End> distinct(List<Result> rows, Function<End, K> key) {
        SortedMap<K, End> ends = new TreeMap<>();
        for (Result row : rows) {
            ends.putIfAbsent(key.apply(row.src()), row.src());
            ends.putIfAbsent(key.apply(row.dst()), row.dst());
        }
        return List.copyOf(ends.values());
    }
}

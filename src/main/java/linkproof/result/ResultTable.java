package linkproof.result;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of a run, in the order of their first attempts. Its lists are views: they keep their length, and show a row
 * as it was last put. Select from them as {@link Rows}, since a copy of millions of rows would not fit.
 */
public final class ResultTable {
    private record StageAndSize(String stage, long messageBytes) {}

    private final PackedResults rows = new PackedResults();
    private final HashIndex index = new HashIndex();
    private final Map<StageAndSize, Positions> bySeries = new HashMap<>();

    /** Adds a row, or replaces the one with its key. */
    public void put(Result row) {
        Result.Key key = row.key();
        int position = position(key);
        if (position == HashIndex.ABSENT) {
            position = rows.size();
            index.add(key.hashCode(), position);
            bySeries.computeIfAbsent(new StageAndSize(row.stage(), row.messageBytes()), _ -> new Positions())
                    .add(position);
        }
        rows.put(position, row);
    }

    public Optional<Result> find(Result.Key key) {
        int position = position(key);
        return position == HashIndex.ABSENT ? Optional.empty() : Optional.of(rows.get(position));
    }

    /** It holds on to the rows alone, and not to their index. */
    public Rows all() {
        return Rows.of(Views.of(rows.size(), rows::get));
    }

    public Rows of(String stage, long messageBytes) {
        return Rows.of(bySeries.getOrDefault(new StageAndSize(stage, messageBytes), new Positions())
                .in(rows));
    }

    private int position(Result.Key key) {
        return index.find(key.hashCode(), position -> rows.get(position).key().equals(key));
    }
}

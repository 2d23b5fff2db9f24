package linkproof.diagnosis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.compact.Positions;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * For one symptom, the good and bad rows over each link. A good row speaks for every link that it crosses, whereas a
 * bad one only says that some link on its path is at fault. A link for which too few rows speak is suspect.
 */
final class Tally {
    /** "Nearly all" means all but one in this many. */
    static final int ONE_IN = 10;

    /** In tolerances below the reference: readings better than the first are sound, and beyond the second plainly slow. */
    private static final double SOUND = 0.5;

    private static final double PLAINLY_SLOW = 1.75;

    private final Layout layout;
    private final List<Result> rows;
    private final Positions badRows = new Positions();
    private final @Nullable Trouble[] troubles;
    private final BitSet troubled = new BitSet();
    private final int[] sound;
    private final int[] marginal;
    private final int[] goodWithinLeaf;
    private final long[] lastGoodStep;
    private final long[] lastGoodRetestStep;

    /** The bad rows over one link. */
    private static final class Trouble {
        private final Positions rows = new Positions();
        private int withinLeaf;
        private long firstStep = Long.MAX_VALUE;
        private long lastStep;
        private boolean nearTheLimit;
        private boolean seenAtThisEnd;
    }

    Tally(Layout layout, List<Result> rows) {
        this.layout = layout;
        this.rows = rows;
        troubles = new Trouble[layout.linkCount()];
        sound = new int[layout.linkCount()];
        marginal = new int[sound.length];
        goodWithinLeaf = new int[sound.length];
        lastGoodStep = new long[sound.length];
        lastGoodRetestStep = new long[sound.length];
        Arrays.fill(lastGoodStep, -1);
        Arrays.fill(lastGoodRetestStep, -1);
    }

    /** The deficit is {@link Yardstick#deficit} where the symptom is slowness. */
    void addGood(Result row, int[] path, double deficit) {
        long step = row.outcome().step();
        boolean withinLeaf = isWithinLeaf(row.transfer());
        for (int link : path) {
            lastGoodStep[link] = Math.max(lastGoodStep[link], step);
            if (deficit > SOUND) {
                marginal[link]++;
                continue;
            }
            sound[link]++;
            goodWithinLeaf[link] += withinLeaf ? 1 : 0;
            if (isRetested(row)) {
                lastGoodRetestStep[link] = Math.max(lastGoodRetestStep[link], step);
            }
        }
    }

    /** @param position that of the row among all */
    void addBad(Result row, int position, int[] path, double deficit) {
        Attempt attempt = Symptom.telling(row);
        int[] blamed = switch (attempt.culprit()) {
            case SRC -> new int[] {path[0]};
            case DST -> new int[] {path[1]};
            case BOTH -> new int[] {path[0], path[1]};
            case null -> path;
        };
        for (int link : blamed) {
            Trouble trouble = Objects.requireNonNullElseGet(troubles[link], Trouble::new);
            troubles[link] = trouble;
            troubled.set(link);
            trouble.rows.add(badRows.size());
            trouble.withinLeaf += isWithinLeaf(row.transfer()) ? 1 : 0;
            trouble.firstStep =
                    Math.min(trouble.firstStep, row.history().getFirst().step());
            trouble.lastStep = Math.max(trouble.lastStep, attempt.step());
            trouble.nearTheLimit |= deficit > 0 && deficit < PLAINLY_SLOW;
            trouble.seenAtThisEnd |= attempt.culprit() == Side.SRC || attempt.culprit() == Side.DST;
        }
        badRows.add(position);
    }

    private boolean isWithinLeaf(Transfer transfer) {
        return layout.leaf(transfer.src()) != Part.ANY && layout.leaf(transfer.src()) == layout.leaf(transfer.dst());
    }

    static boolean isRetested(Result row) {
        return row.probe() || !row.attempts().isEmpty();
    }

    List<Result> badRows() {
        return badRows.in(rows);
    }

    IntStream linksWithBadRows() {
        return troubled.stream();
    }

    /** Positions in {@link #badRows}. */
    Positions badRowsOver(int link) {
        Trouble trouble = troubles[link];
        return trouble == null ? new Positions() : trouble.rows;
    }

    Stream<Result> badResultsOver(int link) {
        return badRowsOver(link).in(badRows()).stream();
    }

    int goodRowsOver(int link) {
        return sound[link] + marginal[link];
    }

    boolean hasMarginalRows(int link) {
        return marginal[link] > 0;
    }

    /** A link with no rows at all is suspect too: nothing speaks for it. */
    boolean isSuspect(int link) {
        Trouble trouble = troubles[link];
        // A link that sits at the limit passes now and then by noise, which does not speak for it.
        boolean atTheLimit = marginal[link] > Math.max(1, sound[link]);
        if (trouble == null) {
            return atTheLimit || goodRowsOver(link) == 0;
        }
        int bad = trouble.rows.size();
        if (trouble.seenAtThisEnd || atTheLimit || (bad > 1 && hasNotWorkedSinceItFailed(link))) {
            return true;
        }
        int good = trouble.nearTheLimit ? sound[link] : goodRowsOver(link);
        return lastGoodRetestStep[link] <= trouble.lastStep
                && isNearlyAll(bad, good)
                && isNearlyAll(trouble.withinLeaf, goodWithinLeaf[link]);
    }

    /** True also of a link that broke in mid-run, whose earlier good rows no longer speak for it. */
    boolean hasNotWorkedSinceItFailed(int link) {
        Trouble trouble = troubles[link];
        return trouble != null && lastGoodStep[link] < trouble.firstStep;
    }

    /** Whether a transfer's result would be about one link alone, every other on its path being known to work. */
    boolean isolates(Transfer transfer, int link) {
        for (int other : layout.path(transfer)) {
            if (other != link && isSuspect(other)) {
                return false;
            }
        }
        return true;
    }

    static boolean isNearlyAll(long some, long others) {
        return others * ONE_IN <= some + others;
    }
}

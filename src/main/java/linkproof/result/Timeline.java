package linkproof.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The intervals of a run in bounded space. Whenever a stage has too many, neighbours merge in twos. */
public final class Timeline {
    static final int MOST_PER_STAGE = 60;

    private final Map<String, List<Interval>> byStage = new LinkedHashMap<>();

    public void add(Interval interval) {
        List<Interval> kept = byStage.computeIfAbsent(interval.stage(), _ -> new ArrayList<>());
        if (kept.size() == MOST_PER_STAGE && isFull(kept)) {
            for (int i = 0; i < MOST_PER_STAGE / 2; i++) {
                kept.set(i, kept.get(i).followedBy(kept.remove(i + 1)));
            }
        }
        kept.add(isFull(kept) ? interval : kept.removeLast().followedBy(interval));
    }

    public List<Interval> intervals() {
        return byStage.values().stream().flatMap(List::stream).toList();
    }

    private static boolean isFull(List<Interval> kept) {
        return kept.isEmpty() || kept.getLast().steps() >= kept.getFirst().steps();
    }
}

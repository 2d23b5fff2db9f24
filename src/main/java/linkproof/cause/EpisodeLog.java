package linkproof.cause;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import linkproof.finding.Episode;
import org.jspecify.annotations.Nullable;

/** The episodes of one part: the few gravest in full, and a count of the rest. */
final class EpisodeLog {
    static final Comparator<Episode> GRAVITY =
            Comparator.comparing(Episode::fails).thenComparing(Episode::trouble);

    private static final int MOST_KEPT = 4;

    private final List<Episode> ended = new ArrayList<>();
    private long untold;
    private @Nullable Episode ongoing;
    private boolean hadWorked;

    /** @param afterWorking false if the part's transfers have never delivered */
    void add(Episode episode, boolean afterWorking) {
        hadWorked = afterWorking || (ongoing != null && hadWorked);
        ongoing = ongoing == null ? episode : ongoing.followedBy(episode);
    }

    void recover() {
        if (ongoing != null && ongoing.isWorthTelling()) {
            ended.add(ongoing);
            if (ended.size() > MOST_KEPT) {
                ended.remove(ended.reversed().stream().min(GRAVITY).orElseThrow());
                untold++;
            }
        }
        ongoing = null;
    }

    boolean hasNeverRecovered() {
        return ended.isEmpty();
    }

    /** What never worked at all is no episode; its rows show it. */
    Episode.Log told() {
        return new Episode.Log(
                Stream.concat(
                                ended.stream(),
                                Stream.ofNullable(ongoing).filter(episode -> hadWorked && episode.isWorthTelling()))
                        .toList(),
                untold);
    }

    Episode gravest() {
        return Collections.max(told().gravest(), GRAVITY);
    }
}

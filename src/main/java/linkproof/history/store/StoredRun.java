package linkproof.history.store;

import java.time.Instant;
import linkproof.record.Conclusion;

/** A run as the history keeps it, apart from its figures. Its conclusion has no trends. */
public record StoredRun(long id, Instant started, String preset, int hosts, Conclusion conclusion) {
    public String title() {
        return "run " + id + " (" + preset + ", " + started + ")";
    }
}

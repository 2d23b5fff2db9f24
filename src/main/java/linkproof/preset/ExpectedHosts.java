package linkproof.preset;

import java.util.List;
import linkproof.fabric.HostRanges;

/** The hosts that a run must have. */
public sealed interface ExpectedHosts {
    String HISTORY = "history";

    /** Every host that the run's history knows. */
    record OfTheHistory() implements ExpectedHosts {}

    /** These, and any others. */
    record Listed(List<String> hosts) implements ExpectedHosts {}

    /** So many, whichever they are. */
    record AtLeast(int count) implements ExpectedHosts {}

    static ExpectedHosts parse(String text) {
        if (text.strip().equalsIgnoreCase(HISTORY)) {
            return new OfTheHistory();
        }
        return text.strip().matches("\\d+")
                ? new AtLeast(ValueParsers.whole(text, 1, HostRanges.MOST_HOSTS))
                : new Listed(HostRanges.expand(text));
    }
}

package linkproof.verdict;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.result.Header;

/** What the user has said must hold for a run to pass. */
public record Policy(Severity failOn, boolean requireProof) {
    public static Policy of(Settings settings) {
        return new Policy(settings.get(Keys.FAIL_ON), settings.get(Keys.REQUIRE_PROOF));
    }

    public static Policy of(Header header) {
        Map<String, String> recorded = new HashMap<>(header.settings());
        recorded.keySet().retainAll(Set.of(Keys.FAIL_ON.key(), Keys.REQUIRE_PROOF.key()));
        return of(Settings.of(recorded, "The record's setting "));
    }

    public boolean fails(Finding finding) {
        return finding.severity().isAtLeast(failOn);
    }
}

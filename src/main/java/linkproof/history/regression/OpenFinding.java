package linkproof.history.regression;

import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Suspect;
import linkproof.history.baseline.Series;

/** A finding of some run that no measurement has cleared yet. */
public record OpenFinding(Finding finding, Instant firstSeen, Instant lastSeen, Terms terms) {
    /**
     * What a run must do to clear it.
     *
     * @param series those in which it showed; none for one that came from the inventory
     * @param criteria the judging settings that were in force
     * @param parts the NICs or nodes that it concerns; none for a whole rail, switch or fabric
     */
    public record Terms(List<Series> series, List<String> criteria, List<Suspect> parts) {}

    /** It takes all that any of its runs showed to clear it. */
    OpenFinding continuing(OpenFinding earlier) {
        List<Series> series = Stream.concat(earlier.terms.series.stream(), terms.series.stream())
                .distinct()
                .toList();
        Instant first = earlier.firstSeen.isBefore(firstSeen) ? earlier.firstSeen : firstSeen;
        return new OpenFinding(finding, first, lastSeen, new Terms(series, terms.criteria, terms.parts));
    }

    Finding as(Age.Novelty state) {
        return finding.aged(new Age(state, firstSeen));
    }
}

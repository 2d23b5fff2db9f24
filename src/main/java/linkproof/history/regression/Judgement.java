package linkproof.history.regression;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import linkproof.cause.PartNames;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.history.baseline.Baseline;
import linkproof.history.baseline.Comparison;
import linkproof.history.baseline.Figure;
import linkproof.history.baseline.HardwareLog;
import linkproof.history.baseline.RunFigures;
import linkproof.history.baseline.Track;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.route.Layout;
import linkproof.topology.Topology;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;

/** A run in the light of the past, and what the past should learn from it. It touches no file. */
public final class Judgement {
    private final RunRecord run;
    private final RunFigures figures;
    private final Past past;
    private final boolean overtaken;
    private final List<HardwareLog.Entry> newHardware;
    private final Map<Figure, Comparison> comparisons;
    private final List<Regression> regressions;
    private final List<OpenFinding> seen = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<OpenFinding> cleared = new ArrayList<>();
    private final List<OpenFinding> stillOpen = new ArrayList<>();
    private final Conclusion judged;
    private final Set<String> goodHosts;

    public Judgement(RunRecord run, RunFigures figures, Past past) {
        this.run = run;
        this.figures = figures;
        this.past = past;
        overtaken = past.hasOvertaken(run.header());
        newHardware = past.hardware().observe(run.header());
        comparisons = Comparison.of(figures, past.baselines());
        Optional<Layout> layout = Optional.of(run.header())
                .filter(_ -> comparisons.values().stream().anyMatch(Comparison::dropped))
                .map(header -> new Layout(header.inventory(), new Topology(header.topology())));
        regressions = layout.map(fabric -> new Attribution(run, figures, comparisons, fabric).explain())
                .orElse(List.of());
        followFindings(layout.map(PartNames::new));
        judged = run.concludedWith(findings.stream()
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList());
        goodHosts = judged.hosts().stream()
                .filter(host -> host.status() == Standing.GOOD)
                .map(HostStatus::host)
                .collect(toSet());
    }

    private void followFindings(Optional<PartNames> names) {
        Clearance clearance = new Clearance(run, figures, comparisons);
        Map<String, OpenFinding> earlier = new LinkedHashMap<>();
        past.open().stream()
                .filter(open -> !open.firstSeen().isAfter(started()))
                .forEach(open -> earlier.put(open.finding().id(), open));
        for (Regression regression : regressions) {
            follow(
                    new RegressionFinding(regression, past.hardware(), run, names.orElseThrow()).finding(),
                    Clearance.terms(regression),
                    earlier);
        }
        // A record that a history has judged before has its regressions already.
        Set<String> own = findings.stream().map(Finding::id).collect(toSet());
        run.conclusion().findings().stream()
                .filter(finding -> !own.contains(finding.id()))
                .forEach(finding -> follow(finding, clearance.terms(finding), earlier));
        findings.forEach(finding -> earlier.remove(finding.id()));
        if (!overtaken) {
            earlier.values().forEach(open -> (clearance.clears(open) ? cleared : stillOpen).add(open));
        }
    }

    private void follow(Finding finding, OpenFinding.Terms terms, Map<String, OpenFinding> earlier) {
        OpenFinding fresh = new OpenFinding(finding, started(), started(), terms);
        OpenFinding before = earlier.get(finding.id());
        OpenFinding now = before == null ? fresh : fresh.continuing(before);
        seen.add(now);
        findings.add(now.as(before == null ? Age.Novelty.NEW : Age.Novelty.ONGOING));
    }

    public Conclusion conclusion() {
        return judged.withAbsent(new TreeSet<>(past.hosts().keySet()))
                .withHistory(
                        !comparisons.isEmpty(),
                        new HistoryNotes(run, figures, comparisons, past).write(regressions, newHardware, stillOpen),
                        cleared.stream()
                                .map(open -> open.as(Age.Novelty.CLEARED))
                                .toList(),
                        List.of());
    }

    /** The baselines that change. A figure enters its baseline only if the run passed, or its host did. */
    public Map<Track, Baseline> learntBaselines() {
        Map<Track, Baseline> learnt = new LinkedHashMap<>();
        for (Figure figure : figures.all()) {
            Comparison comparison = comparisons.get(figure);
            Baseline before = comparison == null
                    ? past.baselines().getOrDefault(figure.track(), Baseline.NONE)
                    : comparison.baseline();
            if (!figure.isMeasured() || (overtaken && before.isFormed())) {
                continue;
            }
            boolean dropped = comparison != null && comparison.dropped();
            if (!dropped && isGood(figure, before)) {
                learnt.put(figure.track(), before.withGood(figure.value(), started()));
            } else if (dropped != before.doubted()) {
                learnt.put(figure.track(), before.doubting(dropped));
            }
        }
        return learnt;
    }

    /** A figure that passed only because its partners are slow must not lower its baseline. */
    private boolean isGood(Figure figure, Baseline before) {
        Comparison comparison = comparisons.get(figure);
        boolean heldToItsOwn =
                comparison == null || Objects.equals(before.value(comparison.measure()), comparison.expected());
        boolean runPassed = judged.verdict() == Verdict.PASS;
        boolean hostPassed = run.conclusion().stopped() == null
                && goodHosts.contains(figure.end().host());
        return heldToItsOwn && figure.passed() && (runPassed || hostPassed);
    }

    /** Whether a later run has been stored, which has the last word on hardware and findings. */
    public boolean isOvertaken() {
        return overtaken;
    }

    public Collection<Comparison> comparisons() {
        return comparisons.values();
    }

    public List<Regression> regressions() {
        return regressions;
    }

    public List<HardwareLog.Entry> newHardware() {
        return newHardware;
    }

    public List<OpenFinding> seen() {
        return seen;
    }

    public List<OpenFinding> cleared() {
        return cleared;
    }

    private Instant started() {
        return run.header().started();
    }
}

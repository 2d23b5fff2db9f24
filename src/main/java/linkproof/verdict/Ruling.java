package linkproof.verdict;

import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.FailOn;
import linkproof.preset.Keys;
import linkproof.preset.OperationKeys;
import linkproof.preset.Settings;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.verdict.HostStatus.Standing;
import org.jspecify.annotations.Nullable;

/**
 * The one place where a run passes or fails. A finding is waived if the site knows of it, if it is of a reference, or
 * under {@code --fail-on new} if the history had it open. It then fails nothing, and nor do the rows that it explains.
 */
public final class Ruling {
    /** These keep their ids whichever hosts or pairs they are of, so that one which is open says nothing of the next. */
    private static final Pattern OF_NO_ONE_FAULT =
            Pattern.compile("scattered-.*|unconfirmed-.*|unmeasured|host-count|missing-hosts");

    private final Header header;
    private final List<Result> rows;
    private final List<Incident> incidents;
    private final boolean stopped;
    private final Settings settings;
    private final Candidates candidates;
    private final Implicated implicated;
    private final List<Finding> findings;
    private final Set<String> waived = new HashSet<>();
    private @Nullable Statuses statuses;
    private @Nullable RowCounts counts;

    public Ruling(Header header, List<Result> rows, List<Finding> found, List<Incident> incidents, boolean stopped) {
        this.header = header;
        this.rows = rows;
        this.incidents = incidents;
        this.stopped = stopped;
        settings = Settings.recorded(header.settings());
        candidates = new Candidates(header, rows);
        implicated = new Implicated(header);
        findings = found.stream()
                .map(finding -> isOfAReference(finding) ? finding.asAWarning() : finding)
                .toList();
        findings.stream()
                .filter(finding -> finding.known() != null || isOfAReference(finding) || isOld(finding))
                .forEach(finding -> waived.add(finding.id()));
        findings.stream()
                .filter(finding -> waived.contains(finding.sameFaultAs()))
                .forEach(finding -> waived.add(finding.id()));
    }

    private boolean waivesAny() {
        return !waived.isEmpty();
    }

    public boolean waives(Finding finding) {
        return waived.contains(finding.id());
    }

    /** Those of a reference are warnings. */
    public List<Finding> findings() {
        return findings;
    }

    public List<HostStatus> hosts() {
        return statuses().hosts();
    }

    public List<String> notes() {
        List<String> ofReferences = Stream.concat(
                        findings.stream().filter(this::isOfAReference).map(Finding::id),
                        incidents.stream()
                                .filter(incident -> incident.droppedOut() && !isOfACandidate(incident))
                                .map(incident -> incident.host() + " dropped out")
                                .filter(_ -> candidates.areChosen()))
                .toList();
        return ofReferences.isEmpty()
                ? List.of()
                : List.of("These are of the references, and do not count against the candidates: "
                        + Words.firstFew(ofReferences) + ".");
    }

    public Verdict verdict() {
        Verdict verdict = Verdict.of(
                counts(),
                findings.stream().filter(finding -> !waives(finding)).toList(),
                incidents.stream().filter(this::isOfACandidate).toList(),
                Policy.of(settings),
                stopped);
        boolean mustProve = candidates.areChosen() || settings.isSet(OperationKeys.DEADLINE);
        return verdict == Verdict.PASS && mustProve && leavesAHostUnproven() ? Verdict.INCOMPLETE : verdict;
    }

    /** For a run that already has a verdict, and has gained findings since. Only a waiver can make that better. */
    public Verdict verdictAfter(Verdict earlier) {
        return waivesAny() ? verdict() : earlier.orWorse(Verdict.ofFindings(findings, Policy.of(settings)));
    }

    private boolean isOfAReference(Finding finding) {
        return candidates.areSparedBy(finding, implicated);
    }

    private boolean isOfACandidate(Incident incident) {
        return incident.rank() == null
                || (candidates.has(incident.rank())
                        && header.inventory().stream()
                                .noneMatch(node -> node.rank() == incident.rank() && node.takesNoPartByChoice()));
    }

    /** A resumed run finds open what it has opened itself. */
    private boolean isOld(Finding finding) {
        return settings.get(Keys.FAIL_ON) == FailOn.NEW
                && finding.severity() == Severity.FAIL
                && !OF_NO_ONE_FAULT.matcher(finding.cause()).matches()
                && finding.age() instanceof Age(Age.Novelty state, Instant since)
                && state == Age.Novelty.ONGOING
                && since.isBefore(header.started());
    }

    /** Those that are waived count as ok. */
    public RowCounts counts() {
        if (counts == null) {
            counts = RowCounts.of(header, rows, waivesAny() || candidates.areChosen() ? waivedRows() : _ -> false);
        }
        return counts;
    }

    private Predicate<Result> waivedRows() {
        List<Finding> excuses = excuses();
        Statuses byThem = new Statuses(header, List.of(), excuses, incidents);
        boolean anywhere = excuses.stream()
                .anyMatch(finding -> finding.kind() == Finding.Kind.CONGESTION
                        || finding.cause().matches("scattered-.*|unmeasured"));
        boolean corruption =
                excuses.stream().anyMatch(finding -> finding.cause().endsWith(Status.CORRUPT.toString()));
        return row ->
                !(candidates.has(row.src().rank()) || candidates.has(row.dst().rank()))
                        || ((corruption || row.status() != Status.CORRUPT) && (anywhere || byThem.explain(row)));
    }

    private List<Finding> excuses() {
        return findings.stream().filter(this::waives).toList();
    }

    /** The loopback proves no host, and a fault that is waived may keep its own from being good, unless that is a candidate. */
    private boolean leavesAHostUnproven() {
        Set<End> excused = excuses().stream()
                .filter(finding -> !candidates.areChosen() && finding.severity() == Severity.FAIL)
                .flatMapToInt(implicated::anyhow)
                .mapToObj(implicated.nics()::get)
                .collect(Collectors.toSet());
        return !Node.areOnLoopback(header.inventory())
                && statuses().nics().stream()
                        .anyMatch(nic -> nic.standing() != Standing.GOOD
                                && !statuses().isOutOfScope(nic.nic())
                                && !excused.contains(nic.nic()));
    }

    private Statuses statuses() {
        if (statuses == null) {
            statuses = new Statuses(header, rows, findings, incidents);
        }
        return statuses;
    }
}

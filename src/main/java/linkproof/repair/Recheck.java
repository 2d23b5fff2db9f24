package linkproof.repair;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.finding.Age;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.history.regression.EarlierFindings;
import linkproof.history.regression.EarlierFindings.Fate;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Policy;
import linkproof.verdict.Statuses;
import linkproof.verdict.Statuses.NicStatus;
import linkproof.verdict.Verdict;

/** Some findings of a record, and what a later run says of each. */
public final class Recheck {
    private final RunRecord earlier;
    private final EarlierFindings terms;
    private final List<Finding> findings;

    /** With no ids, it takes those that would fail the run and the warnings that name a host. */
    public Recheck(RunRecord earlier, List<String> ids) {
        this.earlier = earlier;
        terms = new EarlierFindings(earlier);
        List<Finding> all = earlier.conclusion().findings();
        Set<String> wanted = new HashSet<>();
        for (String id : ids) {
            wanted.add(all.stream()
                    .map(Finding::id)
                    .filter(id.strip()::equalsIgnoreCase)
                    .findFirst()
                    .orElseThrow(() -> new Refusal("The record has no finding " + id + ". " + has(all))));
        }
        Policy policy = Policy.of(earlier.header());
        findings = all.stream()
                .filter(finding -> ids.isEmpty()
                        ? policy.fails(finding) || isOfACandidate(finding)
                        : wanted.contains(finding.id()) || wanted.contains(finding.sameFaultAs()))
                .toList();
        if (findings.isEmpty()) {
            throw new Refusal("The record has no failure to recheck. " + has(all)
                    + (all.isEmpty() ? "" : " Name a warning with --finding ID.")
                    + (earlier.conclusion().stopped() == null ? "" : " Its run was cut short, which --resume mends."));
        }
    }

    private boolean isOfACandidate(Finding finding) {
        List<Integer> candidates = earlier.header().candidates();
        return finding.host() != null
                && (candidates.isEmpty() || (finding.rank() != null && candidates.contains(finding.rank())));
    }

    private static String has(List<Finding> all) {
        return all.isEmpty() ? "It has no finding." : "It has " + Words.firstFew(all, Finding::id) + ".";
    }

    public RecheckPlan plan() {
        return new RecheckPlan(earlier, findings.stream().map(terms::open).toList());
    }

    /** The run with the findings that it clears, and with each regression that stands against the record's baseline. */
    public RunRecord judge(RunRecord run) {
        Set<String> again = ids(run.conclusion().findings());
        Function<Finding, Fate> fates = terms.fatesIn(run);
        Map<Fate, List<Finding>> byFate = findings.stream()
                .filter(finding -> !again.contains(finding.id()))
                .collect(Collectors.groupingBy(fates));
        Conclusion judged = run.concludedWith(Stream.concat(
                        run.conclusion().findings().stream(),
                        byFate.getOrDefault(Fate.STILL_DOWN, List.of()).stream().map(Finding::inAnotherRun))
                .toList());
        List<NicStatus> nics = new Statuses(run.header(), run.results(), judged.findings(), judged.incidents()).nics();
        List<Finding> cleared = byFate.getOrDefault(Fate.CLEARED, List.of()).stream()
                .filter(finding -> isGoodNow(finding, nics))
                .map(finding -> finding.aged(
                        new Age(Age.Novelty.CLEARED, terms.open(finding).firstSeen())))
                .toList();
        return run.with(judged.withHistory(false, judged.notes(), cleared, judged.trends()));
    }

    /** A part that is now bad in another way, or that had nothing to be compared with, is not repaired. */
    private boolean isGoodNow(Finding finding, List<NicStatus> nics) {
        return terms.open(finding).terms().parts().stream()
                .allMatch(part -> nics.stream()
                        .filter(nic -> nic.nic().host().equals(part.host())
                                && (part.nic() == null
                                        || part.nic().equals(nic.nic().nic())))
                        .allMatch(nic -> nic.standing() == Standing.GOOD || nic.standing() == Standing.UNTESTED));
    }

    /** The run with a word on each finding. It cannot pass while one is not cleared. */
    public RunRecord conclude(RunRecord run) {
        Set<String> again = ids(run.conclusion().findings());
        Set<String> cleared = ids(run.conclusion().cleared());
        Conclusion conclusion = withTheOtherFaultsOfItsHosts(run.conclusion())
                .noting(findings.stream()
                        .map(Finding::id)
                        .map(id -> "Recheck: " + id
                                + (again.contains(id)
                                        ? " stands."
                                        : cleared.contains(id)
                                                ? " is cleared."
                                                : " stands, since its part has not passed."))
                        .toList());
        List<String> open = findings.stream()
                .map(Finding::id)
                .filter(id -> !cleared.contains(id))
                .toList();
        return run.with(
                open.isEmpty() || conclusion.verdict() != Verdict.PASS
                        ? conclusion
                        : conclusion.incomplete("Not cleared: " + Words.firstFew(open) + "."));
    }

    /** A host is not mended while the record has a failure of it that is not cleared. */
    private Conclusion withTheOtherFaultsOfItsHosts(Conclusion conclusion) {
        Set<String> cleared = ids(conclusion.cleared());
        Map<String, String> others = earlier.conclusion().findings().stream()
                .filter(finding -> finding.severity() == Severity.FAIL
                        && finding.host() != null
                        && !cleared.contains(finding.id()))
                .collect(Collectors.toMap(
                        finding -> Objects.requireNonNull(finding.host()), Finding::id, (first, _) -> first));
        return conclusion.with(
                conclusion.verdict(),
                conclusion.hosts().stream()
                        .map(host -> others.containsKey(host.host())
                                ? host.doubted(others.get(host.host()) + " is not cleared")
                                : host)
                        .toList(),
                conclusion.findings());
    }

    private static Set<String> ids(List<Finding> some) {
        return some.stream().map(Finding::id).collect(Collectors.toSet());
    }
}

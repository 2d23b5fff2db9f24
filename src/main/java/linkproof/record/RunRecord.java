package linkproof.record;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.finding.Finding;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.verdict.HostStatus;
import linkproof.verdict.Policy;
import linkproof.verdict.RowCounts;
import linkproof.verdict.Statuses;
import linkproof.verdict.Verdict;

/**
 * A whole run, and all that a report may read.
 *
 * @param results one for each row, in the order of their first attempts
 */
public record RunRecord(Header header, Rows results, Conclusion conclusion) {
    public RunRecord(Header header, List<Result> results, Conclusion conclusion) {
        this(header, Rows.of(results), conclusion);
    }

    /** The conclusion with more findings, which can only make the verdict and the statuses worse. */
    public Conclusion concludedWith(List<Finding> all) {
        Verdict verdict = Verdict.of(
                RowCounts.NONE, all, conclusion.incidents(), Policy.of(header), conclusion.stopped() != null);
        Set<String> known = conclusion.findings().stream().map(Finding::id).collect(Collectors.toSet());
        List<HostStatus> afresh = all.stream().allMatch(finding -> known.contains(finding.id()))
                ? List.of()
                : new Statuses(header, results, all, conclusion.incidents()).hosts();
        Set<String> rated = conclusion.hosts().stream().map(HostStatus::host).collect(Collectors.toSet());
        return conclusion.with(
                conclusion.verdict().orWorse(verdict),
                HostStatus.worst(Stream.concat(
                        conclusion.hosts().stream(), afresh.stream().filter(host -> rated.contains(host.host())))),
                all);
    }
}

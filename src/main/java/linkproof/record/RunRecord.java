package linkproof.record;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.finding.Finding;
import linkproof.result.Header;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.verdict.HostStatus;
import linkproof.verdict.KnownList;
import linkproof.verdict.Ruling;

/**
 * A whole run, and all that a report may read.
 *
 * @param results one for each row, in the order of their first attempts
 */
public record RunRecord(Header header, Rows results, Conclusion conclusion) {
    public RunRecord(Header header, List<Result> results, Conclusion conclusion) {
        this(header, Rows.of(results), conclusion);
    }

    public RunRecord with(Conclusion other) {
        return new RunRecord(header, results, other);
    }

    /** The run with the faults that its site knows of on that day marked, and waived. */
    public RunRecord knowing(KnownList known, LocalDate day) {
        return known.isEmpty()
                ? this
                : with(concludedWith(known.mark(conclusion.findings(), day))
                        .noting(known.notes(conclusion.findings(), conclusion.hosts(), day)));
    }

    /** The conclusion with more findings, or more known of them. The statuses can only get worse, and so can the verdict unless a finding is waived. */
    public Conclusion concludedWith(List<Finding> all) {
        boolean stopped = conclusion.stopped() != null;
        Ruling ruling = new Ruling(header, results, all, conclusion.incidents(), stopped);

        Set<String> known = conclusion.findings().stream().map(Finding::id).collect(Collectors.toSet());
        List<HostStatus> afresh =
                all.stream().allMatch(finding -> known.contains(finding.id())) ? List.of() : ruling.hosts();
        Set<String> rated = conclusion.hosts().stream().map(HostStatus::host).collect(Collectors.toSet());
        return conclusion.with(
                ruling.verdictAfter(conclusion.verdict()),
                HostStatus.worst(Stream.concat(
                        conclusion.hosts().stream(), afresh.stream().filter(host -> rated.contains(host.host())))),
                ruling.findings());
    }
}

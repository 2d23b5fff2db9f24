package linkproof.record;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.result.Timeline;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Policy;
import linkproof.verdict.RowCounts;
import linkproof.verdict.Ruling;
import linkproof.verdict.Statuses;
import linkproof.verdict.Verdict;

/** What a record's rows and plan show by themselves. A closing line is believed only as far as they bear it out. */
final class RowAudit {
    private static final String NOT_WHOLE = "the record is not whole";

    private final Header header;
    private final List<Result> rows;

    RowAudit(Header header, List<Result> rows) {
        this.header = header;
        this.rows = rows;
    }

    /** Nothing was diagnosed, so no host is cleared or accused; but a row or an interval that has failed fails the run. */
    Conclusion withoutClosingLine(Timeline timeline) {

        RowCounts counts = RowCounts.of(header, rows);
        RowCounts unexcused = counts.unexcused(
                timeline.intervals().stream().mapToLong(Interval::failed).sum());
        return new Conclusion(
                        Verdict.of(unexcused, List.of(), List.of(), Policy.of(header), true),
                        false,
                        counts.unproven(),
                        Statuses.undiagnosed(header, rows, NOT_WHOLE),
                        List.of(),
                        List.of(),
                        List.of(),
                        "The record has no closing line: the run was killed, could not write, or is still going.")
                .with(timeline);
    }

    /** The closing line as it was stored, if the record agrees with it. Otherwise it passes nothing, and clears no host. */
    Conclusion checked(Conclusion closing) {
        Ruling ruling = new Ruling(header, rows, closing.findings(), closing.incidents(), closing.stopped() != null);
        Verdict shown = ruling.verdict();
        List<String> objections = objections(closing, shown, ruling.counts());
        if (objections.isEmpty()) {
            return closing;
        }
        List<HostStatus> hosts =
                closing.hosts().stream().map(host -> host.doubted(NOT_WHOLE)).toList();
        return closing.with(closing.verdict().orWorse(shown), hosts, closing.findings())
                .incomplete("The record does not bear out its closing line: " + String.join("; ", objections) + ".");
    }

    private List<String> objections(Conclusion closing, Verdict shown, RowCounts counts) {
        List<String> objections = new ArrayList<>();
        for (StagePlan stage : header.stages()) {
            if (closing.stopped() == null && counts.missing().containsKey(stage.name())) {
                long there = stage.transfers() - counts.missing().getOrDefault(stage.name(), 0L);
                objections.add("stage " + stage.name() + " has " + there + " of its " + stage.transfers() + " rows");
            }
        }
        if (closing.verdict().orWorse(shown) != closing.verdict()) {
            objections.add("it says " + closing.verdict() + ", and its rows and findings say " + shown);
        }
        Set<String> measured = Statuses.hostsWithRows(rows);
        closing.hosts().stream()
                .filter(host -> host.status() == Standing.GOOD && !measured.contains(host.host()))
                .findFirst()
                .ifPresent(host -> objections.add("it calls " + host.host() + " good, which has no row"));
        return objections;
    }
}

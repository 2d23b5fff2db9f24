package linkproof.record;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import linkproof.fabric.Node;
import linkproof.record.Header.StagePlan;
import linkproof.record.HostStatus.Standing;

/** What a record's rows and plan show by themselves. A closing line is believed only as far as they bear it out. */
final class RowAudit {
    private final Header header;
    private final Map<String, Long> rowsByStage = new HashMap<>();
    private final Set<String> hostsWithRows = new HashSet<>();
    private long failed;
    private long unproven;

    RowAudit(Header header, List<Result> rows) {
        this.header = header;
        for (Result row : rows) {
            hostsWithRows.add(row.src().host());
            hostsWithRows.add(row.dst().host());
            if (!row.probe()) {
                rowsByStage.merge(row.stage(), 1L, Long::sum);
                failed += row.status() == Status.OK ? 0 : 1;
                unproven += row.outcome().path() == Proof.UNPROVEN ? 1 : 0;
            }
        }
    }

    /** Nothing was diagnosed, so no host is cleared or accused; but a row that has failed fails the run. */
    Conclusion withoutClosingLine(Timeline timeline) {
        List<HostStatus> hosts = header.inventory().stream()
                .map(Node::host)
                .distinct()
                .map(this::uncleared)
                .toList();
        boolean fails = failed > 0 || timeline.intervals().stream().anyMatch(interval -> interval.failed() > 0);
        return new Conclusion(
                        fails ? Verdict.FAIL : Verdict.INCOMPLETE,
                        false,
                        unproven,
                        hosts,
                        List.of(),
                        List.of(),
                        List.of(),
                        "The record has no closing line: the run was killed, could not write, or is still going.")
                .with(timeline);
    }

    /** The closing line as it was stored, if the record agrees with it. Otherwise it passes nothing, and clears no host. */
    Conclusion checked(Conclusion closing) {
        List<String> objections = objections(closing);
        if (objections.isEmpty()) {
            return closing;
        }
        return new Conclusion(
                        failed > 0 || hasAFailingFinding(closing) ? Verdict.FAIL : closing.verdict(),
                        closing.speedJudged(),
                        unproven,
                        closing.hosts().stream()
                                .map(host -> host.status() == Standing.GOOD ? uncleared(host.host()) : host)
                                .toList(),
                        closing.findings(),
                        closing.notes(),
                        closing.timings(),
                        closing.stopped(),
                        closing.cleared(),
                        closing.trends(),
                        closing.intervals())
                .incomplete("The record does not bear out its closing line: " + String.join("; ", objections) + ".");
    }

    private List<String> objections(Conclusion closing) {
        List<String> objections = new ArrayList<>();
        for (StagePlan stage : header.stages()) {
            long rows = rowsByStage.getOrDefault(stage.name(), 0L);
            if (closing.stopped() == null && rows < stage.transfers()) {
                objections.add("stage " + stage.name() + " has " + rows + " of its " + stage.transfers() + " rows");
            }
        }
        if (closing.verdict() != Verdict.FAIL && (failed > 0 || hasAFailingFinding(closing))) {
            objections.add("it says " + closing.verdict() + ", and a " + (failed > 0 ? "row" : "finding") + " fails");
        }
        if (closing.verdict() == Verdict.PASS && closing.stopped() != null) {
            objections.add("it says pass, and the run was stopped");
        }
        closing.hosts().stream()
                .filter(host -> host.status() == Standing.GOOD && !hostsWithRows.contains(host.host()))
                .findFirst()
                .ifPresent(host -> objections.add("it calls " + host.host() + " good, which has no row"));
        return objections;
    }

    private boolean hasAFailingFinding(Conclusion closing) {
        boolean warningsFail =
                header.settings().getOrDefault("fail-on", "").strip().equalsIgnoreCase("warn");
        return closing.findings().stream().anyMatch(finding -> warningsFail || finding.severity() == Severity.FAIL);
    }

    private HostStatus uncleared(String host) {
        return new HostStatus(host, hostsWithRows.contains(host) ? Standing.INCONCLUSIVE : Standing.UNTESTED);
    }
}

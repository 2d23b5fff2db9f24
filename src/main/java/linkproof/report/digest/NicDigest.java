package linkproof.report.digest;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.finding.Finding;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.result.Result;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Statuses;

/**
 * What a run says about one NIC.
 *
 * @param findings those that name it or its node, or count it among their suspects; warnings too
 * @param stages by name, for each stage in which it has a row
 */
public record NicDigest(End nic, Standing standing, List<Finding> findings, Map<String, NicStage> stages) {
    /** Every NIC of the inventory, by rank and rail, from one pass over the rows. */
    public static List<NicDigest> of(RunRecord record) {
        Conclusion conclusion = record.conclusion();
        Map<Port, Map<String, NicStage>> stages = new HashMap<>();
        for (Result row : record.results()) {
            if (!row.probe() && !row.outcome().isExcused()) {
                stage(stages, row.src(), row).add(row, true);
                stage(stages, row.dst(), row).add(row, false);
            }
        }
        return new Statuses(record.header(), record.results(), conclusion.findings(), conclusion.incidents())
                .nicsAsStored(conclusion.hosts()).stream()
                        .map(nic -> new NicDigest(
                                nic.nic(),
                                nic.standing(),
                                nic.findings(),
                                stages.getOrDefault(nic.nic().port(), Map.of())))
                        .toList();
    }

    private static NicStage stage(Map<Port, Map<String, NicStage>> stages, End nic, Result row) {
        return stages.computeIfAbsent(nic.port(), _ -> new LinkedHashMap<>())
                .computeIfAbsent(row.stage(), _ -> new NicStage());
    }
}

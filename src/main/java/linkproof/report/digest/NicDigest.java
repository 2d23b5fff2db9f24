package linkproof.report.digest;

import java.util.List;
import java.util.Map;
import linkproof.record.End;
import linkproof.record.Finding;
import linkproof.record.HostStatus.Standing;
import linkproof.record.RunRecord;

/**
 * What a run says about one NIC.
 *
 * @param findings those that name it or its node, or count it among their suspects; warnings too
 * @param stages by name, for each stage in which it has a row
 */
public record NicDigest(End nic, Standing standing, List<Finding> findings, Map<String, NicStage> stages) {
    /** Every NIC of the inventory, by rank and rail, from one pass over the rows. */
    public static List<NicDigest> of(RunRecord record) {
        return new NicStandings(record).digests();
    }
}

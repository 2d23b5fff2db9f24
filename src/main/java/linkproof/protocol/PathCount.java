package linkproof.protocol;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;

/**
 * How many paths a transfer takes: lanes of one endpoint over RDMA, since more endpoints would share a RoCE source port,
 * and connections over TCP. It is settled for each transfer, so one run can fill a port with several and test a route
 * with one.
 *
 * @param followsPorts whether it is only the least, and gives way to what the ports need and to what UCX can do
 */
public record PathCount(int count, boolean followsPorts) {
    public static final int MOST = 8;

    /** UCX itself takes two queue pairs to fill 400 Gb/s, and four for 800. */
    private static final long BITS_PER_SECOND_OF_A_PATH = 200_000_000_000L;

    public static PathCount exactly(int count) {
        return new PathCount(count, false);
    }

    public static PathCount atLeast(int count) {
        return new PathCount(count, true);
    }

    public int between(Node one, int itsRail, Node other, int othersRail) {
        if (!followsPorts) {
            return count;
        }
        int needed = Math.max(
                count,
                Math.max(toFill(one.nics().get(itsRail)), toFill(other.nics().get(othersRail))));
        return needed > 1 && leavesItToUs(one) && leavesItToUs(other) ? needed : 1;
    }

    /** The most that any transfer among these nodes takes. */
    public int most(List<Node> nodes) {
        return nodes.stream()
                .flatMapToInt(
                        node -> IntStream.range(0, node.nics().size()).map(rail -> between(node, rail, node, rail)))
                .max()
                .orElse(count);
    }

    /** A queue pair keeps to one member of a bond, and UCX gives them out in turn. */
    private static int toFill(Nic nic) {
        int members = nic.bond() == null ? 1 : nic.bond().carrying();
        long ofOne = Objects.requireNonNullElse(nic.trueRate(), 1L) / members;
        return Math.clamp(members * Math.ceilDiv(ofOne, BITS_PER_SECOND_OF_A_PATH), Math.min(members, MOST), MOST);
    }

    /** Not where its UCX cannot stripe, or the site has set the number of paths. */
    private static boolean leavesItToUs(Node node) {
        return node.ucxVersion() != null
                && new UcxRelease(node.ucxVersion()).canStripe()
                && (node.ucxSettings().isEmpty()
                        || node.ucxSettings().keySet().stream()
                                .noneMatch(key -> key.endsWith("_NUM_PATHS") || key.contains("_MAX_RMA_")));
    }
}

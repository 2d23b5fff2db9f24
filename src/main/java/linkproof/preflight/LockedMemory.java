package linkproof.preflight;

import java.util.List;
import java.util.Objects;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.units.ByteSize;

/** Whether each rank may lock the memory that its RDMA buffers need. */
public final class LockedMemory {
    private static final String REMEDY =
            "Run `ulimit -l unlimited` before linkproof. If that is denied, put `* - memlock unlimited` in"
                    + " /etc/security/limits.conf and log in again.\nUnder Slurm, give slurmd LimitMEMLOCK=infinity and"
                    + " set PropagateResourceLimitsExcept=MEMLOCK in slurm.conf. In a container, add CAP_IPC_LOCK.";

    private final long bytesPerNic;

    public LockedMemory(long bytesPerNic) {
        this.bytesPerNic = bytesPerNic;
    }

    /**
     * The nodes, with the NICs of those whose limit is too low out of service.
     *
     * @throws Refusal if that leaves no NIC, or if none may be missing
     */
    public List<Node> check(List<Node> nodes, boolean allowMissing) {
        List<Node> tooLow = nodes.stream().filter(this::isTooLow).toList();
        List<Node> checked = nodes.stream()
                .map(node -> isTooLow(node) ? outOfService(node) : node)
                .toList();
        if (!tooLow.isEmpty()
                && (!allowMissing
                        || checked.stream()
                                .flatMap(node -> node.nics().stream())
                                .noneMatch(Nic::isUp))) {
            throw new Refusal(Words.lines(tooLow, this::shortfall) + "\n" + REMEDY);
        }
        return checked;
    }

    private Node outOfService(Node node) {
        String why = shortfall(node) + " " + REMEDY.replace('\n', ' ');
        return node.withNics(node.nics().stream()
                .map(nic -> nic.isUp() ? nic.outOfService(Nic.State.MEMLOCK_LIMITED, why) : nic)
                .toList());
    }

    private boolean isTooLow(Node node) {
        return limit(node) < need(node);
    }

    private String shortfall(Node node) {
        return node.hostAndRank() + " may lock " + new ByteSize(limit(node)) + " of memory, and its RDMA buffers need "
                + new ByteSize(Math.ceilDiv(need(node), 1L << 20) << 20) + ".";
    }

    private static long limit(Node node) {
        return Objects.requireNonNullElse(node.lockedMemoryBytes(), Long.MAX_VALUE);
    }

    private long need(Node node) {
        return bytesPerNic * node.nics().stream().filter(Nic::isUp).count();
    }
}

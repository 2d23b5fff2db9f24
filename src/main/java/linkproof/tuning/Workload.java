package linkproof.tuning;

import java.util.Comparator;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.units.ByteSize;

/** What the best settings depend on. */
public record Workload(Transport transport, Operation op, ByteSize size) implements Comparable<Workload> {
    private static final Comparator<Workload> ORDER = Comparator.comparing(Workload::transport)
            .thenComparing(Workload::op)
            .thenComparingLong(workload -> workload.size.bytes());

    /** The factor between the two sizes, or infinity for another transport or operation. */
    double distanceTo(Workload other) {
        double ratio = (double) size.bytes() / other.size.bytes();
        return transport == other.transport && op == other.op ? Math.max(ratio, 1 / ratio) : Double.POSITIVE_INFINITY;
    }

    @Override
    public int compareTo(Workload other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return transport + " " + op + " " + size;
    }
}

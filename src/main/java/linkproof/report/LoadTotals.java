package linkproof.report;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import linkproof.fabric.End;
import linkproof.fabric.Port;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.schedule.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What each NIC, node and rail carried under a ring or an all-to-all, in bytes a second. A flow that failed adds nothing.
 *
 * @param steps more than 1 where an all-to-all ran in waves, of which the totals are the mean
 */
record LoadTotals(long steps, List<Carried> nics, List<Carried> nodes, List<Carried> rails) {
    /** A node has no rail and no NIC, and a rail no rank and no host. */
    record Carried(
            @Nullable Integer rank,
            @Nullable String host,
            @Nullable Integer rail,
            @Nullable String nic,
            long sentBytesPerSecond,
            long receivedBytesPerSecond) {
        private Carried plus(Carried more) {
            return new Carried(
                    rank,
                    host,
                    rail,
                    nic,
                    sentBytesPerSecond + more.sentBytesPerSecond,
                    receivedBytesPerSecond + more.receivedBytesPerSecond);
        }

        private Carried asNode() {
            return new Carried(rank, host, null, null, sentBytesPerSecond, receivedBytesPerSecond);
        }

        private Carried asRail() {
            return new Carried(null, null, rail, nic, sentBytesPerSecond, receivedBytesPerSecond);
        }
    }

    /** Of a sweep, its largest messages. */
    static Optional<LoadTotals> of(StagePlan plan, StageResults stage) {
        boolean ring = plan.pattern().equals(Pattern.RING.toString());
        if (stage.comparable().isEmpty() || !(ring || plan.pattern().equals(Pattern.ALLTOALL.toString()))) {
            return Optional.empty();
        }
        long size = stage.comparable().getFirst().messageBytes();
        Rows rows = stage.rows().where(row -> row.messageBytes() == size);
        long steps = ring
                ? 1
                : rows.stream()
                        .map(row -> row.history().getFirst().step())
                        .distinct()
                        .count();
        Map<Port, Carried> nics = new TreeMap<>();
        for (Result row : rows) {
            long rate = Objects.requireNonNullElse(row.outcome().bytesPerSecond(), 0L) / steps;
            nics.merge(row.src().port(), carried(row.src(), rate, 0), Carried::plus);
            nics.merge(row.dst().port(), carried(row.dst(), 0, rate), Carried::plus);
        }
        Map<Integer, Carried> nodes = new TreeMap<>();
        Map<Integer, Carried> rails = new TreeMap<>();
        nics.forEach((port, nic) -> {
            nodes.merge(port.rank(), nic.asNode(), Carried::plus);
            rails.merge(port.rail(), nic.asRail(), Carried::plus);
        });
        return Optional.of(new LoadTotals(
                steps, List.copyOf(nics.values()), List.copyOf(nodes.values()), List.copyOf(rails.values())));
    }

    private static Carried carried(End nic, long sent, long received) {
        return new Carried(nic.rank(), nic.host(), nic.rail(), nic.nic(), sent, received);
    }
}

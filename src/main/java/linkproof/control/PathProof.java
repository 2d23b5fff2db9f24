package linkproof.control;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import linkproof.fabric.Counters.Traffic;
import linkproof.fabric.Port;
import linkproof.record.End;
import linkproof.record.Proof;
import linkproof.record.Side;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * Holds one step's payload against the NICs' own counters. They count all of a port's traffic, so they can refute a
 * path, but cannot tell whose bytes they counted.
 */
final class PathProof {
    /** Evidence that the payload did not cross the NIC at an end. */
    record Refutation(Side at, String detail) {}

    private final Function<Port, End> names;
    private final Map<Integer, Map<String, Traffic>> trafficByRank = new HashMap<>();
    private final Map<Port, Long> sent = new HashMap<>();
    private final Map<Port, Long> received = new HashMap<>();

    PathProof(Function<Port, End> names) {
        this.names = names;
    }

    static @Nullable Long counted(@Nullable Traffic traffic, boolean sending) {
        return traffic == null ? null : sending ? traffic.sentBytes() : traffic.receivedBytes();
    }

    void credit(Transfer transfer, long bytes) {
        sent.merge(transfer.src(), bytes, Long::sum);
        received.merge(transfer.dst(), bytes, Long::sum);
    }

    void witness(int rank, Map<String, Traffic> trafficByNic) {
        trafficByRank.put(rank, trafficByNic);
    }

    Optional<Refutation> shortfall(Transfer transfer) {
        Optional<String> atSource = shortfall(transfer.src(), true);
        Optional<String> atDestination = shortfall(transfer.dst(), false);
        if (atSource.isPresent() && atDestination.isPresent()) {
            return Optional.of(new Refutation(Side.BOTH, atSource.get() + "; " + atDestination.get()));
        }
        return atSource.map(detail -> new Refutation(Side.SRC, detail))
                .or(() -> atDestination.map(detail -> new Refutation(Side.DST, detail)));
    }

    /** For a transfer with no {@link #shortfall}. */
    Proof proof(Transfer transfer) {
        boolean readable =
                counted(traffic(transfer.src()), true) != null && counted(traffic(transfer.dst()), false) != null;
        return readable ? Proof.PROVEN : Proof.UNPROVEN;
    }

    /** The error, loss and congestion counters of a port that rose. */
    Map<String, Long> errors(Port port) {
        Traffic traffic = traffic(port);
        return traffic == null ? Map.of() : traffic.errors();
    }

    private Optional<String> shortfall(Port port, boolean sending) {
        long credited = (sending ? sent : received).getOrDefault(port, 0L);
        Long counted = counted(traffic(port), sending);
        if (counted == null || counted >= credited) {
            return Optional.empty();
        }
        End end = names.apply(port);
        String verb = sending ? " sent " : " received ";
        StringBuilder detail = new StringBuilder(end + verb + counted + " bytes of a payload of " + credited);
        trafficByRank.getOrDefault(port.rank(), Map.of()).forEach((nic, traffic) -> {
            Long elsewhere = counted(traffic, sending);
            if (!nic.equals(end.nic()) && elsewhere != null && elsewhere >= credited - counted) {
                detail.append(", and ").append(nic).append(verb).append(elsewhere);
            }
        });
        return Optional.of(detail.toString());
    }

    private @Nullable Traffic traffic(Port port) {
        return trafficByRank
                .getOrDefault(port.rank(), Map.of())
                .get(names.apply(port).nic());
    }
}

package linkproof.preflight;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import linkproof.fabric.Candidate;
import linkproof.fabric.Candidate.Card;
import linkproof.fabric.LeftOut;
import linkproof.fabric.Nic;
import linkproof.units.Bandwidth;
import org.jspecify.annotations.Nullable;

/** One port of a {@link Build}, as each of its nodes has it. A fault on a few of them does not change what it is for. */
final class Slot {
    private final List<Candidate> ports = new ArrayList<>();

    /** What sets fabrics apart. The rate is 0 where no node has a link there, or none states a rate. */
    record PortKind(String medium, long bitsPerSecond) {
        @Override
        public String toString() {
            return medium + ", "
                    + Bandwidth.ofBitsPerSecond((double) bitsPerSecond).inBits();
        }
    }

    void add(Candidate port) {
        ports.add(port);
    }

    int nodes() {
        return ports.size();
    }

    String name() {
        return ports.getFirst().nic().name();
    }

    PortKind kind() {
        return new PortKind(
                new Votes<String>(ports, Slot::medium).commonest().orElseThrow(),
                new Votes<Long>(ports, Candidate::bitsPerSecond).usualBest().orElse(0L));
    }

    /** Null where there is no hardware behind it. A GPU that has fallen off the bus of one node is seen on another. */
    @Nullable
    Card card() {
        List<Card> cards =
                ports.stream().flatMap(port -> Stream.ofNullable(port.card())).toList();
        return cards.stream()
                .filter(card -> card.gpuSwitch() != null)
                .findFirst()
                .or(() -> cards.stream().findFirst())
                .orElse(null);
    }

    boolean isDownEverywhere() {
        return ports.stream().allMatch(port -> port.nic().state() == Nic.State.DOWN && port.bitsPerSecond() == null);
    }

    boolean hasADriverSomewhere() {
        return ports.stream().anyMatch(port -> port.barred() != LeftOut.Reason.NO_DRIVER);
    }

    private static String medium(Candidate port) {
        return port.nic().software() && port.card() == null
                ? "software"
                : Objects.requireNonNullElse(port.nic().linkLayer(), "unknown");
    }
}

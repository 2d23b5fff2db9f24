package linkproof.judge;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import linkproof.fabric.Port;
import linkproof.schedule.Transfer;

/**
 * The flows of one loaded step, restated as the speed of a NIC that had only one. A flow's due is a NIC's speed divided
 * by the number of flows at its busier end. Flows that share a NIC need not split it evenly, as long as they fill it.
 */
public final class Sharing {
    private static final class NicSide {
        private int flows;
        private double carried;

        /** The dues of its flows, in NICs. */
        private double due;
    }

    private final Map<Transfer, Double> rates;
    private final Map<Port, NicSide> sending = new HashMap<>();
    private final Map<Port, NicSide> receiving = new HashMap<>();

    /** @param rates in bytes a second, of the flows that delivered */
    public Sharing(Map<Transfer, Double> rates) {
        this.rates = rates;
        rates.forEach((flow, rate) -> {
            for (NicSide side : new NicSide[] {source(flow), destination(flow)}) {
                side.flows++;
                side.carried += rate;
            }
        });
        rates.keySet().forEach(flow -> {
            source(flow).due += 1.0 / crowd(flow);
            destination(flow).due += 1.0 / crowd(flow);
        });
    }

    public Set<Transfer> flows() {
        return rates.keySet();
    }

    /** The speed of a NIC of which this flow's rate would be the due. */
    double own(Transfer flow) {
        return Objects.requireNonNull(rates.get(flow)) * crowd(flow);
    }

    /** The speed that all the flows at its busier end reached together; of equally busy ends, the lower. */
    double atItsNic(Transfer flow) {
        return Math.min(ifBusiest(source(flow), flow), ifBusiest(destination(flow), flow));
    }

    /** A flow is held back only if it lacks its due and its NIC has room for more. */
    public double speed(Transfer flow) {
        return Math.max(own(flow), atItsNic(flow));
    }

    private double ifBusiest(NicSide side, Transfer flow) {
        return side.flows == crowd(flow) ? side.carried / side.due : Double.MAX_VALUE;
    }

    private int crowd(Transfer flow) {
        return Math.max(source(flow).flows, destination(flow).flows);
    }

    private NicSide source(Transfer flow) {
        return sending.computeIfAbsent(flow.src(), _ -> new NicSide());
    }

    private NicSide destination(Transfer flow) {
        return receiving.computeIfAbsent(flow.dst(), _ -> new NicSide());
    }
}

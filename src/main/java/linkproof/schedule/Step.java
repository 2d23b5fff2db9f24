package linkproof.schedule;

import java.util.List;

/** Transfers that run together. */
public record Step(List<Transfer> transfers) {
    public static Step of(Transfer transfer) {
        return new Step(List.of(transfer));
    }
}

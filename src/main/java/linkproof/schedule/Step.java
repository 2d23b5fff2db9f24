package linkproof.schedule;

import java.util.List;
import java.util.stream.Stream;

/** Transfers that run together. */
public record Step(List<Transfer> transfers) {
    public static Step of(Transfer transfer) {
        return new Step(List.of(transfer));
    }

    /** These transfers and their reverses. */
    public Step bothWays() {
        return new Step(Stream.concat(transfers.stream(), transfers.stream().map(Transfer::reversed))
                .toList());
    }
}

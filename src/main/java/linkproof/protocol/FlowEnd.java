package linkproof.protocol;

import linkproof.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * One rank's end of a transfer.
 *
 * @param flow names the transfer within the run, and seeds its data
 * @param source whether the data comes from this end
 * @param initiator whether this end posts the operations
 * @param peerAddress the other NIC's IP address, under TCP
 */
public record FlowEnd(
        long flow,
        int rail,
        boolean source,
        boolean initiator,
        Port peer,
        @Nullable String peerAddress) {}

package linkproof.protocol;

import linkproof.fabric.Port;
import org.jspecify.annotations.Nullable;

/**
 * One rank's end of a transfer.
 *
 * @param flow names the transfer within the run, and seeds its data
 * @param source whether the data comes from this end
 * @param peerAddress under TCP, the other NIC's IP address, if this end sends payload to it
 */
public record FlowEnd(
        long flow,
        int rail,
        boolean source,
        Port peer,
        int paths,
        @Nullable String peerAddress) {}

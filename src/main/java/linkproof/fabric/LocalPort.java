package linkproof.fabric;

import java.util.Optional;

/** An RDMA port or a network interface that this node has. Each call reads sysfs afresh. */
sealed interface LocalPort permits RdmaPort, NetInterface {
    /** See {@link Nic#name}. */
    String name();

    /** See {@link Nic#device}. */
    String device();

    Optional<PciFunction> pciFunction();

    /** Why the link is down and what to check. Empty also where sysfs does not say: a transfer will tell. */
    Optional<String> whyDown();

    Optional<Long> linkDowns();
}

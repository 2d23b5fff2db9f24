package linkproof.fabric;

import java.util.List;
import java.util.Optional;

/** A node's ports under one transport, as they were when it was made. */
sealed interface Ports<L extends LocalPort> permits RdmaPorts, TcpPorts {
    /** In natural order. */
    List<L> all();

    /** Why a port is no rail unless the user names it. */
    Optional<LeftOut.Reason> whyUnfit(L port);

    Candidate describe(L port);
}

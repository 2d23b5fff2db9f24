package linkproof.protocol;

import java.util.List;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Transport;

/** A version of UCX 1, and what it can be trusted with. */
public record UcxRelease(String version) {

    private static final int OLDEST = 13;
    private static final int CAN_TRY_RELAXED_ORDERING = 15;
    private static final int BINDS_TCP_SOURCE = 18;
    private static final int CANNOT_CONNECT_ON_LOOPBACK = 20;
    private static final int CAN_FORBID_EMULATION = 21;

    public boolean canForbidEmulation() {
        return minor() >= CAN_FORBID_EMULATION;
    }

    /** The older protocol selection, which the others must use over RDMA, keeps a message on one lane. */
    public boolean canStripe() {
        return canForbidEmulation();
    }

    public boolean canTryRelaxedOrdering() {
        return minor() >= CAN_TRY_RELAXED_ORDERING;
    }

    public void requireForGpuMemory() {
        if (!canForbidEmulation()) {
            throw needs("GPU memory", CAN_FORBID_EMULATION, ", which may stage it through the host unseen");
        }
    }

    /** Refuses a run that this version would get wrong. */
    public void require(EngineSpec spec, List<Nic> nics) {
        if (minor() < OLDEST) {
            throw needs("linkproof", OLDEST, "");
        }

        if (spec.transport() == Transport.RDMA) {
            if (spec.mustStripe() && !canStripe()) {
                throw needs("--paths over RDMA", CAN_FORBID_EMULATION, "");
            }
        } else if (nics.size() > 1 && minor() < BINDS_TCP_SOURCE) {
            throw needs("TCP on several NICs", BINDS_TCP_SOURCE, ", which sends everything by one of them");
        } else if (minor() == CANNOT_CONNECT_ON_LOOPBACK
                && spec.transport() == Transport.TCP
                && nics.stream().anyMatch(Nic::isLoopback)) {
            throw needs("TCP on lo", CANNOT_CONNECT_ON_LOOPBACK + 1, ", which cannot connect there");
        }
    }

    private int minor() {
        return Integer.parseInt(version, version.indexOf('.') + 1, version.indexOf('.', version.indexOf('.') + 1), 10);
    }

    private Refusal needs(String feature, int minor, String why) {
        return new Refusal(feature + " needs UCX 1." + minor + " or later, and this is UCX " + version + why
                + ". Set LINKPROOF_UCX to the prefix of a newer one.");
    }
}

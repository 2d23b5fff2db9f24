package linkproof.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.glue.Endpoint;
import linkproof.glue.Endpoint.Lane;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Outcome;
import linkproof.protocol.UcxRelease;

/** Holds a UCX context to the devices of one NIC and to one transport, and checks on each connection that UCX kept to them. */
record DeviceRestriction(List<String> devices, EngineSpec spec, UcxRelease release, Optional<String> gpuTransport) {
    static Outcome emulated(long flow, Operation op) {
        return new Outcome.Unsupported(
                flow,
                "UCX would emulate each " + op + " in software, which is not RDMA. Check that the device supports "
                        + "one-sided operations and that no UCX setting turns them off, or use --transport tcp.");
    }

    /** The lanes to each device that make so many paths. */
    int lanes(int paths) {
        return isRdma() ? paths : 1;
    }

    /** The endpoints that do. */
    int endpoints(int paths) {
        return isRdma() ? 1 : paths;
    }

    /** These beat the environment and every {@code ucx.conf}. */
    Map<String, String> contextSettings(int lanes) {
        Map<String, String> settings = new HashMap<>();
        settings.put("NET_DEVICES", String.join(",", devices));
        if (spec.transport() == Transport.SHM) {
            settings.put("SHM_DEVICES", "all");
            // Buffers stay private: /dev/shm is small in a container, and the group may write UCX's System V segments.
            settings.put("ALLOC_PRIO", "thp,mmap,heap");
        }
        if (lanes > 1) {
            settings.put("IB_NUM_PATHS", Integer.toString(lanes));
        }
        if (lanes * devices.size() > 1 && release.canStripe()) {
            settings.put("MAX_RMA_RAILS", Integer.toString(lanes * devices.size()));
        }
        settings.put(
                "TLS", ucxTransport() + gpuTransport.map(copy -> "," + copy).orElse(""));
        if (release.canForbidEmulation()) {
            // Over TCP, a get is always emulated.
            settings.put("PROTO_EMULATION_ENABLE", isRdma() ? "n" : "y");
        } else if (isRdma()) {
            // The newer protocol selection emulates gets on endpoints that survive a peer's failure, and these
            // versions cannot be told not to. The older selection uses the device, and says whether it can.
            settings.put("PROTO_ENABLE", "n");
        }
        return settings;
    }

    /**
     * When two ends connect to each other at once over TCP, a flush can complete before the peer has finished, and a put
     * that arrives then crashes its UCX. The peer answers a get only once it has finished.
     */
    boolean mustHearFromThePeerFirst() {
        return !isRdma();
    }

    Optional<Outcome> fault(long flow, FlowSpec asked, List<Endpoint> endpoints) {
        return endpoints.stream()
                .flatMap(endpoint -> fault(flow, asked, endpoint).stream())
                .findFirst();
    }

    private Optional<Outcome> fault(long flow, FlowSpec asked, Endpoint endpoint) {
        List<Lane> lanes = endpoint.lanes();
        long carrying = lanes.stream().filter(this::carriesData).count();
        if (carrying == 0 || !lanes.stream().allMatch(this::isAllowed)) {
            return Optional.of(new Outcome.WrongLane(
                    flow,
                    "UCX connected by " + lanes + ", not by " + spec.transport() + " on "
                            + String.join(" or ", devices)));
        }
        if (isRdma()
                && !asked.paths().followsPorts()
                && carrying < asked.paths().count()) {
            return Optional.of(new Outcome.Unsupported(
                    flow,
                    "UCX opened " + carrying + " of the " + asked.paths().count()
                            + " paths asked for. Give a lower --paths."));
        }
        if (isRdma() && !release.canForbidEmulation() && !endpoint.hasRmaLane()) {
            return Optional.of(emulated(flow, asked.op()));
        }
        return Optional.empty();
    }

    private boolean carriesData(Lane lane) {
        return lane.transport().startsWith(ucxTransport());
    }

    private String ucxTransport() {
        return switch (spec.transport()) {
            case RDMA -> "rc";
            case TCP -> "tcp";
            case SHM -> "posix";
        };
    }

    /** RC makes its connections, and keeps them alive, over a datagram lane. */
    private boolean isAllowed(Lane lane) {
        return (spec.transport() == Transport.SHM || devices.contains(lane.device()))
                && (carriesData(lane) || (isRdma() && lane.transport().startsWith("ud_")));
    }

    private boolean isRdma() {
        return spec.transport() == Transport.RDMA;
    }
}

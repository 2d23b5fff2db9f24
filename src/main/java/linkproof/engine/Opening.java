package linkproof.engine;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CopyOnWriteArrayList;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Placement;
import linkproof.fabric.Transport;
import linkproof.glue.Ucx;
import linkproof.glue.UcxException;
import linkproof.glue.Verbs;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.Opened;

/** An engine's start: loads UCX, and opens each NIC on a thread of its own. It sends nothing. */
final class Opening {
    /** Enough calls for the quick compiler, and with small messages for the optimising one. */
    private static final int REHEARSED_MESSAGES = 8_000;

    private static final int REHEARSED_SMALL_MESSAGES = 400_000;

    private final Open request;
    private final Optional<GpuSetup> gpus;
    private final List<String> notes = new CopyOnWriteArrayList<>();
    private final Map<Integer, NicThread> threadsByRail = new HashMap<>();

    Opening(Open request) {
        this.request = request;
        gpus = Optional.ofNullable(request.engine().gpu()).map(GpuSetup::new);
    }

    /** The agent's deadline covers the waits here. A NIC that UCX cannot open is marked, and the rest are opened. */
    Opened open() {
        UcxRelease release = load();
        release.require(request.engine(), request.nics());
        Map<Integer, CompletableFuture<NicThread>> opening = new HashMap<>();
        List<Nic> nics = new ArrayList<>(
                gpus.map(setup -> setup.assign(request.nics(), request.engine().transport()))
                        .orElse(request.nics()));
        for (int rail = 0; rail < nics.size(); rail++) {
            if (nics.get(rail).isUp()) {
                opening.put(rail, launch(nics.get(rail), release));
            }
        }
        Rehearsal.run(request.engine().smallMessages() ? REHEARSED_SMALL_MESSAGES : REHEARSED_MESSAGES);
        opening.forEach((rail, thread) -> {
            Nic nic = nics.get(rail);
            try {
                threadsByRail.put(rail, thread.join());
                nics.set(rail, withActiveMtu(nic));
            } catch (CompletionException e) {
                if (e.getCause() instanceof Refusal refusal) {
                    throw refusal;
                }
                String why = e.getCause() instanceof UcxException cause ? cause.getMessage() : e.toString();
                nics.set(rail, nic.outOfService(Nic.State.UNUSABLE, "UCX cannot open it (" + why + ")"));
            }
        });
        return new Opened(nics, release.version(), Map.of(), List.copyOf(notes), 0);
    }

    Engine engine() {
        return new Engine(threadsByRail, request.engine().heartbeatTimeout());
    }

    private static UcxRelease load() {
        String version;
        try {
            version = Ucx.load(Installation.home().resolve("lib").toAbsolutePath());
        } catch (UcxException e) {
            throw new Refusal(
                    "UCX cannot be loaded (" + e.getMessage()
                            + "). Install UCX, or set LINKPROOF_UCX to the prefix of one that runs on this node.",
                    e);
        }
        if (!Ucx.acceptsSettings()) {
            throw new Refusal("UCX rejects one of its settings. Check the UCX_* variables and any ucx.conf.");
        }
        return new UcxRelease(version);
    }

    private CompletableFuture<NicThread> launch(Nic nic, UcxRelease release) {
        CompletableFuture<NicThread> opened = new CompletableFuture<>();
        Thread.ofPlatform().daemon().name("nic " + nic.name()).start(() -> {
            Placement.bindThisThread(nic).ifPresent(notes::add);
            NicThread thread;
            try {
                gpus.ifPresent(setup -> setup.use(nic));
                Pinning pinning =
                        new Pinning(nic.device(), request.engine(), release, gpus.map(GpuSetup::ucxTransport));
                thread = new NicThread(nic.name(), new Station(pinning, gpus));
            } catch (UcxException | Refusal e) {
                opened.completeExceptionally(e);
                return;
            }
            opened.complete(thread);
            thread.serve();
        });
        return opened;
    }

    private Nic withActiveMtu(Nic nic) {
        return request.engine().transport() == Transport.RDMA
                ? Verbs.activeMtu(nic.device()).stream()
                        .mapToObj(nic::withMtu)
                        .findAny()
                        .orElse(nic)
                : nic;
    }
}

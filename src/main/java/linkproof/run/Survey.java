package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.control.Coordinator;
import linkproof.control.Startup;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;
import linkproof.fabric.Transport;
import linkproof.finding.Finding;
import linkproof.preflight.AcsWarnings;
import linkproof.preflight.Census;
import linkproof.preflight.LeftOutNotes;
import linkproof.preflight.LockedMemory;
import linkproof.preflight.Preflight;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.protocol.EngineSpec;
import linkproof.verdict.Incident;

/**
 * The cluster as it was found, and the checks that need no traffic. Taking it leaves the ranks ready to measure.
 *
 * @param notes what a reader of the results must know about the set-up
 */
public record Survey(Settings settings, List<Node> nodes, boolean usesGpu, List<String> notes) {
    /** What UCX locks on each NIC for its own queues, besides the buffers. */
    private static final long UCX_LOCKED_BYTES = 32 << 20;

    /** Gathers and checks the ranks, each of whose NICs will register up to {@code bufferBytes}. */
    public static Survey take(Coordinator coordinator, Settings settings, long bufferBytes) {
        return take(coordinator, settings, Specs.engine(settings, bufferBytes), _ -> bufferBytes);
    }

    /** As the other, where the bytes depend on the nodes that are found. */
    static Survey take(
            Coordinator coordinator, Settings settings, EngineSpec engine, ToLongFunction<List<Node>> bufferBytes) {
        Startup startup = coordinator.startup();
        startup.join(settings.get(Keys.JOIN_TIMEOUT), settings.get(Keys.ALLOW_MISSING));
        List<Node> counted =
                Census.take(startup.survey(Specs.nics(settings), settings.get(Keys.HEARTBEAT_TIMEOUT)), settings);
        if (settings.get(Keys.TRANSPORT) == Transport.RDMA) {
            counted = new LockedMemory(bufferBytes.applyAsLong(counted) + UCX_LOCKED_BYTES)
                    .check(counted, settings.get(Keys.ALLOW_MISSING));
        }
        startup.enlist(counted);
        List<String> notes = new ArrayList<>(LeftOutNotes.on(counted));
        notes.addAll(startup.open(engine));
        List<Node> nodes = coordinator.nodes();
        Census.requireAUsableNic(nodes);
        if (Node.areOnLoopback(nodes)) {
            notes.add((engine.transport() == Transport.TCP
                            ? "This is TCP over the loopback interface, lo."
                            : "This is shared memory, which --local takes where it cannot make a private network.")
                    + " It measures no NIC.");
        }
        if (engine.gpu() != null) {
            notes.add(
                    engine.transport() != Transport.RDMA
                            ? "Over TCP, GPU memory is staged through host memory. This is not GPUDirect."
                            : "GPUDirect is experimental: linkproof has not run it on real hardware.");
        }
        return new Survey(settings, nodes, engine.gpu() != null, List.copyOf(notes));
    }

    public List<Finding> findings(List<Incident> incidents) {
        return findings(nodes, incidents);
    }

    /** The findings of the inventory, given how it stands now. A rank that an incident took out is not a lost node. */
    List<Finding> findings(List<Node> now, List<Incident> incidents) {
        Set<Integer> droppedOut = droppedOut(incidents);
        return Stream.concat(
                        Preflight.findings(nodes, now, settings).stream(),
                        usesGpu ? AcsWarnings.of(nodes).stream() : Stream.empty())
                .filter(finding -> !(finding.cause().equals("lost") && droppedOut.contains(finding.rank())))
                .toList();
    }

    static Set<Integer> droppedOut(List<Incident> incidents) {
        return incidents.stream()
                .filter(Incident::droppedOut)
                .map(Incident::rank)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
    }

    /** The inventory with a last look at each NIC that is still in service, to catch one that flapped or went down. */
    List<Node> retake(Coordinator coordinator) {
        List<NodeSurvey> fresh =
                coordinator.startup().surveyAgain(Specs.nics(settings), settings.get(Keys.HEARTBEAT_TIMEOUT));
        List<Node> now = new ArrayList<>(coordinator.nodes());
        for (NodeSurvey seen : fresh) {
            Node known = now.get(seen.node().rank());
            now.set(
                    known.rank(),
                    known.withNics(known.nics().stream()
                            .map(nic -> nic.isUp() ? seen.latest(nic) : nic)
                            .toList()));
        }
        return now;
    }
}

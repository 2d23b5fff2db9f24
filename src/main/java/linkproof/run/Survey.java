package linkproof.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import linkproof.call.Listener;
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
import linkproof.preflight.Reachability;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.protocol.EngineSpec;
import linkproof.verdict.Incident;

/**
 * The cluster as it was found, and the checks that need no traffic. Taking it leaves the ranks ready to measure.
 *
 * @param notes what a reader of the results must know about the set-up
 * @param warnings of names that the user gave and that match nothing
 */
public record Survey(
        Settings settings,
        List<Node> nodes,
        boolean usesGpu,
        List<Finding> ofTheSetUp,
        List<String> notes,
        List<String> warnings) {
    /** What UCX locks on each NIC for its own queues, besides the buffers. */
    private static final long UCX_LOCKED_BYTES = 32 << 20;

    /** Gathers and checks the ranks, each of whose NICs will register up to {@code bufferBytes}. */
    public static Survey take(Coordinator coordinator, Settings settings, long bufferBytes) {
        return take(
                coordinator, settings, Specs.engine(settings, bufferBytes), _ -> bufferBytes, _ -> Optional.empty());
    }

    /** As the other, where the bytes depend on the nodes that are found. Without a plan, it looks up routes and calls no one. */
    static Survey take(
            Coordinator coordinator,
            Settings settings,
            EngineSpec engine,
            ToLongFunction<List<Node>> bufferBytes,
            Function<List<Node>, Optional<Plan>> planner) {
        Startup startup = coordinator.startup();
        startup.namedInAdvance().ifPresent(named -> startup.leaveOut(new Roster(settings, named).leftOut()));
        startup.join(settings.get(Keys.JOIN_TIMEOUT), settings.get(Keys.ALLOW_MISSING));
        startup.leaveOut(new Roster(settings, coordinator.nodes()).leftOut());
        List<NodeSurvey> surveys = startup.survey(Specs.nics(settings), settings.get(Keys.HEARTBEAT_TIMEOUT));
        Roster roster = new Roster(settings, Census.take(surveys, settings));
        List<Node> counted = roster.withoutExcludedNics();
        if (settings.get(Keys.TRANSPORT) == Transport.RDMA) {
            counted = new LockedMemory(bufferBytes.applyAsLong(counted) + UCX_LOCKED_BYTES)
                    .check(counted, settings.get(Keys.ALLOW_MISSING));
        }
        Reachability reach = new Reachability(counted, engine.transport());
        startup.enlist(reach.nodes());
        if (engine.transport() == Transport.TCP) {
            Optional<Plan> plan = planner.apply(counted);
            reach.examine(startup.call(
                    Experiments.pairsToCall(reach.nodes(), plan),
                    plan.isPresent() ? Listener.Purpose.CONNECTIONS : Listener.Purpose.ROUTES,
                    engine));
            List<Node> now = coordinator.nodes();
            startup.enlist(reach.nodes().stream()
                    .filter(node -> now.get(node.rank()).lost() == null)
                    .toList());
        }
        List<String> notes = new ArrayList<>(LeftOutNotes.on(counted));
        notes.addAll(roster.notes());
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
        return new Survey(
                settings,
                nodes,
                engine.gpu() != null,
                reach.findings(),
                List.copyOf(notes),
                roster.warnings(surveys, startup.passedOver()));
    }

    /** With the nodes as they stand once the references are chosen, and a word on how. */
    Survey narrowed(List<Node> now, List<String> more) {
        return new Survey(
                settings,
                now,
                usesGpu,
                ofTheSetUp,
                Stream.concat(notes.stream(), more.stream()).toList(),
                warnings);
    }

    public List<Finding> findings(List<Incident> incidents) {
        return findings(nodes, incidents);
    }

    /** The findings of the inventory, given how it stands now. A rank that an incident took out is not a lost node. */
    List<Finding> findings(List<Node> now, List<Incident> incidents) {
        Set<Integer> droppedOut = Incident.dropOuts(incidents).keySet();
        return Stream.concat(
                        Stream.concat(ofTheSetUp.stream(), Preflight.findings(nodes, now, settings).stream()),
                        usesGpu ? AcsWarnings.of(nodes).stream() : Stream.empty())
                .filter(finding -> !(finding.cause().equals("lost") && droppedOut.contains(finding.rank())))
                .toList();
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

package linkproof.control;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.call.CallOrder;
import linkproof.call.Caller;
import linkproof.call.Line;
import linkproof.call.Listener;
import linkproof.fabric.Inventory;
import linkproof.fabric.LldpNeighbour;
import linkproof.fabric.Nic;
import linkproof.fabric.NicChoice;
import linkproof.fabric.NodeSurvey;
import linkproof.protocol.Channel;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.Inbox;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Dismiss;
import linkproof.protocol.Message.EngineFailed;
import linkproof.protocol.Message.Hello;
import linkproof.protocol.Message.Logged;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Signalled;
import linkproof.protocol.Message.Surveyed;
import linkproof.protocol.Message.TakeSurvey;
import linkproof.protocol.Message.Together;
import linkproof.trace.Tracer;
import org.jspecify.annotations.Nullable;

/** One rank. It answers the coordinator, watches the NICs and keeps an engine running, and never loads UCX itself. */
public final class Agent {
    /** How a rank's part in a run ended. */
    public sealed interface Parting {
        record Dismissed() implements Parting {}

        record RunRefused(String why) implements Parting {}

        /** The coordinator is gone, or this rank was told to stop. */
        record CutOff(String why) implements Parting {}
    }

    /** A coordinator is given longer than a rank, since losing it ends the run. */
    private static final int COORDINATOR_PATIENCE = 3;

    /** How long a rank that is stopped waits for the coordinator to have heard so. */
    private static final Duration LAST_WORDS_DEADLINE = Duration.ofSeconds(1);

    /** UCX's debug log has no end, and the control channel must stay free for the run. */
    private static final int MOST_LINES_LOGGED = 20_000;

    private final Channel coordinator;
    private final List<String> ownNics;
    private final Inventory inventory = Inventory.local();
    private final EngineSupervisor supervisor;
    private final AtomicInteger linesLogged = new AtomicInteger();

    private final Listener listener = new Listener();
    private @Nullable AgentSteps steps;
    private volatile @Nullable Dismiss dismissal;
    private volatile boolean stopped;
    private volatile boolean cutOff;
    private volatile boolean logging;

    /** @param ownNics this rank's own {@code --nics}, or empty to take the coordinator's */
    public Agent(Channel coordinator, List<String> ownNics) {
        this.coordinator = coordinator;
        this.ownNics = ownNics;
        supervisor = new EngineSupervisor(coordinator::send, this::logEngineOutput);
    }

    /** Serves until dismissed or cut off, and leaves no engine behind. */
    public Parting serve() {
        // Ending the engine frees this thread from a transfer that no one is waiting for any longer.
        Inbox inbox = new Inbox(coordinator, this::endEngineIfDismissed, _ -> {
            cutOff = true;
            supervisor.close();
        });
        coordinator.send(new Hello(inventory.hostName(), Installation.version(), secondsSinceStart()));
        try (coordinator;
                supervisor;
                listener) {
            for (Message request = inbox.take(); dismissal == null; request = inbox.take()) {
                coordinator.send(answer(request));
            }
        } catch (Inbox.Ended e) {
            if (dismissal == null) {
                return new Parting.CutOff(stopped ? "Interrupted." : "The coordinator " + e.getMessage() + ".");
            }
        }
        String refusal = Objects.requireNonNull(dismissal).refusal();
        return refusal == null ? new Parting.Dismissed() : new Parting.RunRefused(refusal);
    }

    /** Makes {@link #serve} return soon. Any thread may call it. */
    public void stop() {
        stopped = true;
        coordinator.send(new Signalled());
        CompletableFuture.delayedExecutor(LAST_WORDS_DEADLINE.toNanos(), TimeUnit.NANOSECONDS)
                .execute(coordinator::close);
    }

    private void logEngineOutput(String line) {
        int count = logging ? linesLogged.updateAndGet(lines -> Math.min(lines, MOST_LINES_LOGGED + 1) + 1) : 0;
        if (count > 0 && count <= MOST_LINES_LOGGED) {
            coordinator.send(new Logged("engine: " + RunLog.shortened(line)));
        } else if (count == MOST_LINES_LOGGED + 1) {
            coordinator.send(
                    new Logged("Its engines have written " + MOST_LINES_LOGGED + " lines. No more are logged."));
        }
    }

    private void endEngineIfDismissed(Message message) {
        if (message instanceof Dismiss dismiss) {
            dismissal = dismiss;
            supervisor.close();
        }
    }

    private Message answer(Message request) {
        try {
            if (!(request instanceof Message.Call)) {
                listener.close();
            }
            return switch (request) {
                case Message.Listen listen -> listen(listen);
                case Message.Call(List<Nic> nics, List<CallOrder> orders) ->
                    new Message.Called(Caller.run(orders, nics));
                case TakeSurvey survey -> survey(survey);
                case Open open -> open(open);
                case Message.TraceRoutes trace -> trace(trace);
                case Message.OfAStep ofAStep -> Objects.requireNonNull(steps).answer(ofAStep);
                case Together both -> answerBoth(both);
                default ->
                    new Refused(
                            IncidentKind.INTERNAL_ERROR,
                            "An agent cannot answer " + request.getClass().getSimpleName() + ".");
            };
        } catch (Refusal refusal) {
            return new Refused(refusal.getMessage());
        } catch (RuntimeException | Error e) {
            if (logging) {
                coordinator.send(new Logged(RunLog.stackTrace(e)));
            }
            return new Refused(IncidentKind.INTERNAL_ERROR, "Its agent met an internal error: " + e);
        }
    }

    /** After a failure the coordinator decides what comes next. It may be that the engine was ended on purpose. */
    private Message answerBoth(Together requests) {
        Message first = answer(requests.first());
        return first instanceof EngineFailed || first instanceof Refused
                ? first
                : new Together(first, answer(requests.second()));
    }

    private Surveyed survey(TakeSurvey request) {
        logging = request.logging();
        coordinator.endAfterSilence(request.heartbeatTimeout().multipliedBy(COORDINATOR_PATIENCE));
        NicChoice asked = request.nics();
        NicChoice choice = ownNics.isEmpty() ? asked : asked.including(ownNics);
        NodeSurvey found = inventory.survey(request.rank(), choice);
        boolean onEthernet = found.nics().stream()
                .anyMatch(
                        nic -> !nic.isLoopback() && !nic.details().interfaces().isEmpty());
        return new Surveyed(onEthernet ? found.withNode(found.node().hearing(LldpNeighbour.ofThisHost())) : found);
    }

    private Message trace(Message.TraceRoutes request) {
        long end = System.nanoTime() + request.longest().toNanos();
        return new Message.Traced(
                Tracer.run(request.orders(), () -> dismissal == null && !cutOff && end - System.nanoTime() > 0));
    }

    private Message listen(Message.Listen request) {
        Map<String, String> site = new UcxEnvironment(request.engine(), System.getenv()).siteSettings();
        String ports = site.getOrDefault("UCX_TCP_PORT_RANGE", site.get("UCX_PORT_RANGE"));
        Map<Integer, Line> lines = new HashMap<>();
        request.addresses()
                .forEach((rail, address) -> lines.put(rail, listener.open(address, request.purpose(), ports)));
        return new Message.Listening(lines);
    }

    private Message open(Open request) {
        EngineSpec spec = request.engine();
        NicWatch watch =
                new NicWatch(inventory, spec.transport(), inventory.withGpus(request.nics()), coordinator::send);
        steps = new AgentSteps(spec, supervisor, watch);
        try {
            return steps.startEngine();
        } catch (EngineProcess.Died e) {
            return new Refused(e.kind, "UCX did not start: " + Words.sentence(e.getMessage()));
        }
    }

    private static double secondsSinceStart() {
        return ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
    }
}

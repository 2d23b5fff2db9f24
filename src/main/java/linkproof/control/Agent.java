package linkproof.control;

import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import linkproof.Installation;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.fabric.Counters;
import linkproof.fabric.Inventory;
import linkproof.fabric.NicChoice;
import linkproof.protocol.Channel;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.Inbox;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Dismiss;
import linkproof.protocol.Message.EngineFailed;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Hello;
import linkproof.protocol.Message.Logged;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.OpenWindow;
import linkproof.protocol.Message.Opened;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Prepared;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Signalled;
import linkproof.protocol.Message.Start;
import linkproof.protocol.Message.Surveyed;
import linkproof.protocol.Message.TakeSurvey;
import linkproof.protocol.Message.Together;
import org.jspecify.annotations.Nullable;

/** One rank. It answers the coordinator, watches the NICs and keeps an engine running, and never loads UCX itself. */
public final class Agent {
    /** How a rank's part in a run ended. */
    public sealed interface Ending {
        record Dismissed() implements Ending {}

        record RunRefused(String why) implements Ending {}

        /** The coordinator is gone, or this rank was told to stop. */
        record CutOff(String why) implements Ending {}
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

    /** The flows of this step that this rank initiated and saw through. */
    private final List<Credit> delivered = new ArrayList<>();

    private @Nullable NicWatch watch;
    private @Nullable EngineSpec spec;
    private volatile @Nullable Dismiss dismissal;
    private volatile boolean stopped;
    private volatile boolean logging;

    /** @param ownNics this rank's own {@code --nics}, or empty to take the coordinator's */
    public Agent(Channel coordinator, List<String> ownNics) {
        this.coordinator = coordinator;
        this.ownNics = ownNics;
        supervisor = new EngineSupervisor(coordinator::send, this::logEngineOutput);
    }

    /** Serves until dismissed or cut off, and leaves no engine behind. */
    public Ending serve() {
        // Ending the engine frees this thread from a transfer that no one is waiting for any longer.
        Inbox inbox = new Inbox(coordinator, this::endEngineIfDismissed, _ -> supervisor.close());
        coordinator.send(new Hello(inventory.hostName(), Installation.version(), secondsSinceStart()));
        try (coordinator;
                supervisor) {
            for (Message request = inbox.take(); dismissal == null; request = inbox.take()) {
                coordinator.send(answer(request));
            }
        } catch (Inbox.Ended e) {
            if (dismissal == null) {
                return new Ending.CutOff(stopped ? "Interrupted." : "The coordinator " + e.getMessage() + ".");
            }
        }
        String refusal = Objects.requireNonNull(dismissal).refusal();
        return refusal == null ? new Ending.Dismissed() : new Ending.RunRefused(refusal);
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
            return switch (request) {
                case TakeSurvey survey -> survey(survey);
                case Open open -> open(open);
                case Prepare prepare -> prepare(prepare);
                case Start _, OpenWindow _ -> measure(request);
                case Finish finish -> finish(finish.adding(delivered));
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
        return new Surveyed(inventory.survey(request.rank(), choice));
    }

    private Message open(Open request) {
        spec = request.engine();
        watch = new NicWatch(
                inventory,
                Counters.local(spec.transport()),
                spec.transport(),
                inventory.withGpus(request.nics()),
                coordinator::send);
        watch.checkRoutes(request.peerAddresses());
        try {
            return startEngine();
        } catch (EngineProcess.Died e) {
            return new Refused(e.kind, "UCX did not start: " + Words.sentence(e.getMessage()));
        }
    }

    private Opened startEngine() throws EngineProcess.Died {
        watch().refreshAll();
        Opened opened = supervisor.open(Objects.requireNonNull(spec), watch().nics());
        watch().adopt(opened.nics());
        return opened;
    }

    private Message prepare(Prepare request) {
        delivered.clear();
        if (!supervisor.isRunning()) {
            Optional<Refused> oneTooMany = supervisor.countRestart();
            if (oneTooMany.isPresent()) {
                return oneTooMany.get();
            }
            try {
                startEngine();
            } catch (EngineProcess.Died e) {
                return supervisor.failed(e);
            }
        }
        Message reply = supervisor.ask(new Prepare(request.spec(), watch().beginStep(request)));
        return reply instanceof Prepared prepared
                ? new Prepared(prepared.offers(), watch().misroutes(), prepared.seconds())
                : reply;
    }

    private Message measure(Message request) {
        Message reply = supervisor.ask(request);
        if (reply instanceof Measured measured) {
            delivered.addAll(measured.credits());
        } else {
            // UCX aborts when its link goes down, and then the port is to blame.
            watch().refreshInStep();
        }

        return reply;
    }

    private Message finish(Finish request) {
        long began = System.nanoTime();
        Message reply = supervisor.ask(request);
        watch().refreshInStep();
        return reply instanceof Finished finished
                ? new Finished(
                        finished.corruptions(),
                        watch().misroutes(),
                        watch().traffic(request),
                        (System.nanoTime() - began) / 1e9)
                : reply;
    }

    private NicWatch watch() {
        return Objects.requireNonNull(watch);
    }

    private static double secondsSinceStart() {
        return ManagementFactory.getRuntimeMXBean().getUptime() / 1e3;
    }
}

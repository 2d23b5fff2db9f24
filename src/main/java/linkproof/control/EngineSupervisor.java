package linkproof.control;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.Message;
import linkproof.protocol.Message.EngineFailed;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.Opened;
import linkproof.protocol.Message.Refused;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent supplied with an engine, and gives up on one that will not stay alive. One thread asks; any may close.
 */
final class EngineSupervisor implements AutoCloseable {
    /** UCX aborts its process each time one of its links goes down, so a node with many NICs may need many. */
    private static final int MOST_RESTARTS = 20;

    private static final int MOST_RESTARTS_WITHOUT_A_STEP = 4;

    private volatile @Nullable EngineProcess engine;
    private int restarts;
    private int restartsWithoutAStep;
    private String lastFailure = "the engine exited between steps";

    boolean isRunning() {
        EngineProcess current = engine;
        return current != null && current.isAlive();
    }

    /** Starts an engine in place of any other. */
    Opened open(EngineSpec spec, List<Nic> nics) throws EngineProcess.Died {
        close();
        long began = System.nanoTime();
        UcxEnvironment environment = new UcxEnvironment(spec, System.getenv());
        EngineProcess fresh = new EngineProcess(spec, environment);
        engine = fresh;
        Opened opened = (Opened) unlessRefused(fresh.ask(new Open(spec, nics, Map.of()), spec.startTimeout()));
        List<Nic> explained = opened.nics().stream()
                .map(nic -> !nic.isUp()
                                && nics.stream()
                                        .anyMatch(asked ->
                                                asked.isUp() && asked.name().equals(nic.name()))
                        ? nic.outOfService(
                                nic.state(), nic.problem() + fresh.log().about(nic, nics))
                        : nic)
                .toList();
        return new Opened(
                explained,
                opened.ucxVersion(),
                environment.siteSettings(),
                opened.cpus(),
                opened.notes(),
                (System.nanoTime() - began) / 1e9);
    }

    /** Counts a restart after a failure, and refuses one too many. */
    void countRestart() {
        restarts++;
        restartsWithoutAStep++;
        if (restarts > MOST_RESTARTS || restartsWithoutAStep > MOST_RESTARTS_WITHOUT_A_STEP) {
            throw new Refusal("Its engine failed " + restarts + " times; the last time, " + lastFailure + ".");
        }
    }

    /** The engine's reply, or {@link EngineFailed}. */
    Message ask(Message request) {
        try {
            Message reply = unlessRefused(Objects.requireNonNull(engine).ask(request));
            if (reply instanceof Finished) {
                restartsWithoutAStep = 0;
            }
            return reply;
        } catch (EngineProcess.Died e) {
            return failed(e);
        }
    }

    EngineFailed failed(EngineProcess.Died death) {
        lastFailure = death.getMessage();
        return new EngineFailed(lastFailure);
    }

    @Override
    public void close() {
        EngineProcess current = engine;
        if (current != null) {
            current.close();
        }
    }

    private Message unlessRefused(Message reply) {
        if (reply instanceof Refused(String why)) {
            close();
            String log = Objects.requireNonNull(engine).log().lastWords();
            throw new Refusal(log.isEmpty() ? why : why + " The engine gave up" + log);
        }
        return reply;
    }
}

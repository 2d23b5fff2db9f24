package linkproof.control;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import linkproof.Installation;
import linkproof.protocol.Channel;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.Inbox;
import linkproof.protocol.Message;

/** An engine as its agent sees it: a child that answers requests until it dies. Any thread may close it. */
final class EngineProcess implements AutoCloseable {
    /** The engine crashed or hung, and has been ended. */
    static final class Died extends Exception {
        private Died(String how, Throwable cause) {
            super(how, cause);
        }

        @Override
        public String getMessage() {
            return String.valueOf(super.getMessage());
        }
    }

    private static final String MAIN_CLASS = "linkproof.engine.EngineMain";

    private static final Duration EXIT_DEADLINE = Duration.ofSeconds(3);

    private final Process process;
    private final Channel channel;
    private final Inbox inbox;
    private final EngineLog log = new EngineLog();
    private final CompletableFuture<Void> logEnded;

    EngineProcess(EngineSpec spec, UcxEnvironment environment) throws Died {
        List<String> options = new ArrayList<>(List.of("-XX:+SuppressFatalErrorMessage"));
        if (!spec.smallMessages()) {
            // The optimising compiler would gain nothing here, and would take a core in mid-measurement.
            options.add("-XX:TieredStopAtLevel=1");
        }
        ProcessBuilder builder = new ProcessBuilder(Installation.java(MAIN_CLASS, options));
        builder.environment().clear();
        builder.environment().putAll(environment.variables());
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new Died(
                    "the engine could not be started ("
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse("") + ")",
                    e);
        }
        logEnded = CompletableFuture.runAsync(
                () -> log.read(process.errorReader(), environment.isLogWanted()),
                Thread.ofPlatform().daemon().name("engine-log")::start);
        channel = Channel.to(process);
        channel.endAfterSilence(spec.heartbeatTimeout());
        inbox = new Inbox(channel, _ -> {}, _ -> {});
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Waits for as long as the engine lives. It ends itself if one of its threads is stuck. */
    Message ask(Message request) throws Died {
        return ask(request, Duration.ofNanos(Long.MAX_VALUE));
    }

    Message ask(Message request, Duration timeout) throws Died {
        channel.send(request);
        try {
            return inbox.take(timeout);
        } catch (Inbox.Ended e) {
            close();
            boolean crashed = Channel.HUNG_UP.equals(e.getMessage()) && !process.isAlive();
            String how = crashed ? "exited with status " + process.exitValue() : String.valueOf(e.getMessage());
            throw new Died("the engine " + how + log.lastWords(), e);
        }
    }

    EngineLog log() {
        return log;
    }

    @Override
    public void close() {
        channel.close();
        CompletableFuture.allOf(process.onExit(), logEnded)
                .completeOnTimeout(null, EXIT_DEADLINE.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}

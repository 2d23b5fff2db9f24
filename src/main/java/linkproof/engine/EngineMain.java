package linkproof.engine;

import java.util.concurrent.ExecutionException;
import linkproof.Refusal;
import linkproof.glue.UcxException;
import linkproof.protocol.Channel;
import linkproof.protocol.Inbox;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.OpenWindow;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Start;

/**
 * The engine process. It answers its agent on standard output, and ends the moment that the agent is gone. After any
 * surprise it ends too, since the agent can start a sound one sooner than this one could be mended.
 */
public final class EngineMain {
    private EngineMain() {}

    public static void main(String[] args) throws Inbox.Ended, InterruptedException, ExecutionException {
        Thread.setDefaultUncaughtExceptionHandler((_, surprise) -> {
            surprise.printStackTrace(System.err);
            Runtime.getRuntime().halt(1);
        });
        Channel agent = Channel.toParent();
        Inbox inbox = new Inbox(agent, _ -> {}, _ -> Runtime.getRuntime().halt(0));
        try {
            EngineStart opening = new EngineStart((Open) inbox.take());
            agent.send(opening.open());
            Engine engine = opening.engine();
            while (true) {
                agent.send(answer(engine, inbox.take()));
            }
        } catch (Refusal refusal) {
            agent.send(new Refused(refusal.getMessage()));
            // Stay until the agent has read that and ends this process.
            var _ = inbox.take();
        }
    }

    private static Message answer(Engine engine, Message request) throws InterruptedException, ExecutionException {
        return switch (request) {
            case Prepare prepare -> prepare(engine, prepare);
            case Start start -> engine.start(start);
            case OpenWindow() -> engine.openWindow();
            case Finish finish -> engine.finish(finish);
            default -> throw new IllegalStateException("an engine cannot answer " + request);
        };
    }

    private static Message prepare(Engine engine, Prepare request) throws InterruptedException, ExecutionException {
        try {
            return engine.prepare(request);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof UcxException cause) {
                throw new Refusal(
                        "The buffers cannot be registered (" + cause.getMessage()
                                + "). Use smaller messages, or raise the limit on locked memory (ulimit -l).",
                        e);
            }
            if (e.getCause() instanceof Refusal refusal) {
                throw refusal;
            }
            throw e;
        }
    }
}

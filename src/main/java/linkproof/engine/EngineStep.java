package linkproof.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import linkproof.glue.UcxException;
import linkproof.protocol.Delay;
import linkproof.protocol.EarlyStop;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Message.Connect;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Done;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Prepared;
import linkproof.protocol.Message.Start;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;

/** Spreads each request of one step over the threads of the NICs that it concerns, and gathers their answers. */
final class EngineStep {
    private record NicTask<T>(NicThread thread, CompletableFuture<T> answer) {}

    /** One end of a flow. Both can be on this rank, on two of its NICs. */
    private record EndOf(long flow, boolean source) {}

    private final FlowSpec spec;
    private final Duration longestTurn;
    private final Map<NicThread, List<FlowEnd>> endsByThread = new LinkedHashMap<>();
    private final Map<EndOf, NicThread> threadsByEnd = new HashMap<>();
    private final Map<Long, NicTask<Flow>> started = new HashMap<>();
    private final List<NicTask<Outcome>> underLoad = new ArrayList<>();

    EngineStep(Prepare request, Map<Integer, NicThread> threadsByRail, Duration heartbeatTimeout) {
        spec = request.spec();
        longestTurn = heartbeatTimeout.plus(
                spec.longestBufferWork().multipliedBy(request.ends().size()));
        for (FlowEnd end : request.ends()) {
            NicThread thread = Objects.requireNonNull(threadsByRail.get(end.rail()));
            endsByThread.computeIfAbsent(thread, _ -> new ArrayList<>()).add(end);
            threadsByEnd.put(new EndOf(end.flow(), end.source()), thread);
        }
    }

    Prepared prepare() throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        List<NicTask<List<Offer>>> tasks = new ArrayList<>();
        endsByThread.forEach((thread, ends) ->
                tasks.add(new NicTask<>(thread, thread.submit(session -> session.prepare(spec, ends)))));
        List<Offer> offers = gather(tasks).stream().flatMap(List::stream).toList();
        return new Prepared(offers, Map.of(), secondsSince(began));
    }

    Done connect(Connect request) {
        request.offers().forEach(offer -> taker(offer).execute(session -> session.connect(offer)));
        return new Done();
    }

    Done start(Start request) {
        if (request.preparedAhead()) {
            endsByThread.keySet().forEach(thread -> thread.execute(NicSession::forgetDelays));
        }
        for (Offer offer : request.offers()) {
            NicThread thread = taker(offer);
            if (spec.mode() == FlowSpec.Mode.PING_PONG && offer.fromSource()) {
                thread.execute(session -> session.echo(offer));
            } else {
                EarlyStop stop = request.earlyStops().get(offer.flow());
                started.put(offer.flow(), new NicTask<>(thread, thread.submit(session -> session.start(offer, stop))));
            }
        }
        return new Done();
    }

    /** Answers once each flow has ended, or runs under load and waits for the window. */
    Measured await() throws InterruptedException, ExecutionException {
        List<Outcome> ended = new ArrayList<>();
        for (Map.Entry<Long, NicTask<Flow>> entry : started.entrySet()) {
            awaitReady(entry.getKey(), entry.getValue(), ended);
        }
        return new Measured(ended);
    }

    Measured openWindow() throws InterruptedException, ExecutionException {
        endsByThread.keySet().forEach(thread -> thread.execute(NicSession::openWindow));
        return new Measured(gather(underLoad));
    }

    Finished finish(Finish request) throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        Map<Long, Credit> delivered =
                request.delivered().stream().collect(Collectors.toMap(Credit::flow, Function.identity()));
        List<NicTask<NicSession.Checked>> tasks = new ArrayList<>();
        endsByThread.forEach((thread, ends) ->
                tasks.add(new NicTask<>(thread, thread.submit(session -> session.finish(ends, delivered)))));
        Map<Long, String> corruptions = new HashMap<>();
        List<Delay> delays = new ArrayList<>();
        for (NicSession.Checked checked : gather(tasks)) {
            corruptions.putAll(checked.corruptions());
            delays.addAll(checked.delays());
        }
        return new Finished(corruptions, Map.of(), Map.of(), Map.of(), delays, secondsSince(began));
    }

    private NicThread taker(Offer offer) {
        return Objects.requireNonNull(threadsByEnd.get(new EndOf(offer.flow(), !offer.fromSource())));
    }

    private void awaitReady(long id, NicTask<Flow> starting, List<Outcome> ended)
            throws InterruptedException, ExecutionException {
        Flow flow;
        try {
            flow = starting.thread.await(starting.answer, longestTurn);
        } catch (ExecutionException e) {
            if (!(e.getCause() instanceof UcxException cause)) {
                throw e;
            }
            ended.add(new Outcome.Unreachable(id, "UCX could not connect (" + cause.getMessage() + ")"));
            return;
        }
        starting.thread.await(flow.ready(), longestTurn);
        if (flow.outcome().isDone()) {
            ended.add(flow.outcome().get());
        } else {
            underLoad.add(new NicTask<>(starting.thread, flow.outcome()));
        }
    }

    private <T> List<T> gather(List<NicTask<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> answers = new ArrayList<>();
        for (NicTask<T> task : tasks) {
            answers.add(task.thread.await(task.answer, longestTurn));
        }
        return answers;
    }

    private static double secondsSince(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}

package linkproof.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.Prepare;
import linkproof.protocol.Message.Prepared;
import linkproof.protocol.Message.Start;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;

/** Spreads each request of a step over the threads of the NICs that it concerns, and gathers their answers. */
final class Engine {
    private record Task<T>(NicThread thread, CompletableFuture<T> answer) {}

    private final Map<Integer, NicThread> threadsByRail;
    private final Duration heartbeatTimeout;
    private final List<NicThread> inStep = new ArrayList<>();
    private final Map<Long, NicThread> initiators = new HashMap<>();
    private Duration longestTurn;

    Engine(Map<Integer, NicThread> threadsByRail, Duration heartbeatTimeout) {
        this.threadsByRail = threadsByRail;
        this.heartbeatTimeout = heartbeatTimeout;
        longestTurn = heartbeatTimeout;
    }

    Prepared prepare(Prepare request) throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        longestTurn = heartbeatTimeout.plus(
                request.spec().longestBufferWork().multipliedBy(request.ends().size()));
        inStep.clear();
        initiators.clear();
        List<Task<List<Offer>>> tasks = new ArrayList<>();
        request.ends().stream().collect(Collectors.groupingBy(FlowEnd::rail)).forEach((rail, ends) -> {
            NicThread thread = Objects.requireNonNull(threadsByRail.get(rail));
            inStep.add(thread);
            ends.stream().filter(FlowEnd::initiator).forEach(end -> initiators.put(end.flow(), thread));
            tasks.add(new Task<>(thread, thread.submit(station -> station.prepare(request.spec(), ends))));
        });
        List<Offer> offers = gather(tasks).stream().flatMap(List::stream).toList();
        return new Prepared(offers, Map.of(), secondsSince(began));
    }

    Measured start(Start request) throws InterruptedException, ExecutionException {
        List<Task<Outcome>> tasks = new ArrayList<>();
        for (Offer offer : request.offers()) {
            NicThread thread = Objects.requireNonNull(initiators.get(offer.flow()));
            tasks.add(new Task<>(thread, thread.start(offer)));
        }
        return new Measured(gather(tasks));
    }

    Finished finish(Finish request) throws InterruptedException, ExecutionException {
        long began = System.nanoTime();
        Map<Long, Credit> delivered =
                request.delivered().stream().collect(Collectors.toMap(Credit::flow, Function.identity()));
        List<Task<Map<Long, String>>> tasks = inStep.stream()
                .map(thread -> new Task<>(thread, thread.submit(station -> station.finish(delivered))))
                .toList();
        Map<Long, String> corruptions = new HashMap<>();
        gather(tasks).forEach(corruptions::putAll);
        return new Finished(corruptions, Map.of(), Map.of(), secondsSince(began));
    }

    private <T> List<T> gather(List<Task<T>> tasks) throws InterruptedException, ExecutionException {
        List<T> answers = new ArrayList<>();
        for (Task<T> task : tasks) {
            answers.add(task.thread.await(task.answer, longestTurn));
        }
        return answers;
    }

    private static double secondsSince(long began) {
        return (System.nanoTime() - began) / 1e9;
    }
}

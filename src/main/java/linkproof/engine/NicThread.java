package linkproof.engine;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import linkproof.glue.UcxException;
import linkproof.glue.Worker;
import linkproof.protocol.Offer;
import linkproof.protocol.Outcome;
import linkproof.units.Durations;

/**
 * The one thread that touches a NIC's {@link Station}. It progresses the worker, polls the flows that the NIC
 * initiates, and runs tasks from other threads in between. With nothing to do, it sleeps.
 */
final class NicThread {
    /** A short spin before sleeping is as fast as spinning for ever, and lets many engines share a core. */
    private static final long SPIN_NANOS = 50_000;

    private static final int NAP_MILLIS = 5;
    private static final int SLEEP_MILLIS = 1000;

    private record Running(Flow flow, CompletableFuture<Outcome> outcome) {}

    private final String nic;
    private final Station station;
    private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
    private final List<Running> running = new ArrayList<>();
    private volatile long turns;

    NicThread(String nic, Station station) {
        this.nic = nic;
        this.station = station;
    }

    <T> CompletableFuture<T> submit(Function<Station, T> task) {
        return CompletableFuture.supplyAsync(() -> task.apply(station), this::execute);
    }

    CompletableFuture<Outcome> start(Offer offer) {
        CompletableFuture<Outcome> outcome = new CompletableFuture<>();
        execute(() -> begin(offer, outcome));
        return outcome;
    }

    /** Waits for work of this thread for as long as its loop keeps turning. */
    <T> T await(CompletableFuture<T> work, Duration longestTurn) throws InterruptedException, ExecutionException {
        while (true) {
            long turnsBefore = turns;
            try {
                return work.get(longestTurn.toNanos(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                if (turns == turnsBefore) {
                    throw new ExecutionException(
                            "the thread of " + nic + " was stuck in UCX for " + Durations.format(longestTurn), e);
                }
            }
        }
    }

    /** Serves the NIC on the calling thread, until the process ends. */
    void serve() {
        long lastActive = System.nanoTime();
        for (long turn = 1; ; turn++) {
            turns = turn;
            Runnable task = tasks.poll();
            if (task != null) {
                task.run();
            }
            Worker worker = station.worker();
            boolean progressed = worker.progress();
            boolean delivered = pollFlows();
            long now = System.nanoTime();
            if (task != null || progressed || delivered) {
                lastActive = now;
            } else if (now - lastActive > SPIN_NANOS) {
                worker.await(running.isEmpty() ? SLEEP_MILLIS : NAP_MILLIS);
            }
        }
    }

    private void execute(Runnable task) {
        tasks.add(task);
        station.wake();
    }

    private void begin(Offer offer, CompletableFuture<Outcome> outcome) {
        try {
            running.add(new Running(station.start(offer), outcome));
        } catch (UcxException e) {
            outcome.complete(new Outcome.Unreachable(offer.flow(), "UCX could not connect (" + e.getMessage() + ")"));
        }
    }

    private boolean pollFlows() {
        boolean delivered = false;
        for (int i = running.size() - 1; i >= 0; i--) {
            Flow flow = running.get(i).flow;
            long before = flow.lastDelivery();
            Outcome outcome = flow.poll();
            delivered |= flow.lastDelivery() != before;
            if (outcome != null) {
                running.remove(i).outcome.complete(outcome);
            }
        }
        return delivered;
    }
}

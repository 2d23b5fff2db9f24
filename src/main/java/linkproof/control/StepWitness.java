package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.ArpTable;
import linkproof.fabric.BusyWith;
import linkproof.fabric.Counters;
import linkproof.fabric.Counters.Traffic;
import linkproof.fabric.CpuTimes;
import linkproof.fabric.KernelRoutes;
import linkproof.fabric.KernelRoutes.Misroute;
import linkproof.fabric.Nic;
import linkproof.protocol.Delay;
import linkproof.protocol.FlowEnd;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.Message.Credit;
import linkproof.protocol.Message.Finish;
import linkproof.protocol.Message.Finished;
import linkproof.protocol.Message.Measured;
import linkproof.protocol.Message.Prepare;
import org.jspecify.annotations.Nullable;

/** What the kernel says of one step on one rank: its routes, counters and CPU time. This witness does not depend on UCX. */
final class StepWitness {
    /** Some drivers fetch their counters from the card only every second or two. */
    static final Duration LONGEST_COUNTER_LAG = Duration.ofMillis(2500);

    private static final Duration COUNTER_POLL = Duration.ofMillis(50);

    private record Before(Counters.Snapshot counters, CpuTimes.CpuSample cpu) {}

    /** @param nanos how long it took to read them */
    private record Counted(Map<String, Traffic> traffic, List<Delay> delays, long nanos) {}

    private final List<FlowEnd> ends;
    private final boolean bothWays;
    private final List<Nic> nics;
    private final Counters counters;
    private final CpuTimes cpu;
    private final Retransmissions retransmissions;

    /** The flows that this rank initiated and saw through. */
    private final List<Credit> delivered = new ArrayList<>();

    private Before before;
    private @Nullable Counted counted;

    /** Starts counting. */
    StepWitness(Prepare step, List<Nic> nics, Counters counters, CpuTimes cpu) {
        ends = step.ends();
        bothWays = step.spec().mode() == FlowSpec.Mode.PING_PONG;
        this.nics = nics;
        this.counters = counters;
        this.cpu = cpu;
        retransmissions = new Retransmissions(nics, ends);
        before = new Before(snapshot(), cpu.now());
    }

    List<FlowEnd> ends() {
        return ends;
    }

    void startCountingAfresh() {
        before = new Before(snapshot(), cpu.now());
    }

    void note(Measured measured) {
        delivered.addAll(measured.credits());
    }

    /** Returns the request with this rank's own flows. Counters that fall short get time to catch up. Only the first call counts. */
    Finish stopCounting(Finish request) {
        Finish whole = request.adding(delivered);
        if (counted == null) {
            CpuTimes.CpuSample now = cpu.now();
            counted = new Counted(traffic(whole.delivered()), delaysUntil(now), System.nanoTime() - now.at());
        }
        return whole;
    }

    /** By flow, why this rank would now send its payload by another interface. */
    Map<Long, Misroute> misroutes() {
        Map<Long, Misroute> misroutes = new HashMap<>();
        for (FlowEnd end : ends) {
            if (end.peerAddress() != null) {
                KernelRoutes.misroute(nics.get(end.rail()), end.peerAddress())
                        .ifPresent(why -> misroutes.put(end.flow(), why));
            }
        }
        return misroutes;
    }

    /** Adds what it saw to the engine's account. Call it once the counting has stopped. */
    Finished addTo(Finished ofTheEngine) {
        Counted seen = Objects.requireNonNull(counted);
        return new Finished(
                ofTheEngine.corruptions(),
                misroutes(),
                peerMacs(),
                retransmissions.addTo(seen.traffic),
                Stream.concat(ofTheEngine.delays().stream(), seen.delays.stream())
                        .toList(),
                ofTheEngine.seconds() + seen.nanos / 1e9);
    }

    /** By flow, where the peer is a neighbour. Linux answers ARP for any of its addresses on any of its NICs. */
    private Map<Long, String> peerMacs() {
        List<FlowEnd> sending = ends.stream()
                .filter(end -> end.peerAddress() != null && nics.size() > 1)
                .toList();
        Map<Long, String> macs = new HashMap<>();
        if (!sending.isEmpty()) {
            ArpTable neighbours = new ArpTable();
            sending.forEach(end -> neighbours
                    .mac(nics.get(end.rail()), Objects.requireNonNull(end.peerAddress()))
                    .ifPresent(mac -> macs.put(end.flow(), mac)));
        }
        return macs;
    }

    private List<Delay> delaysUntil(CpuTimes.CpuSample now) {
        long watched = now.at() - before.cpu.at();
        return Delay.noticeable(
                new Delay(Delay.EVERY_RAIL, BusyWith.THROTTLED, now.throttled() - before.cpu.throttled(), watched),
                new Delay(Delay.EVERY_RAIL, BusyWith.STOLEN, now.stolenSince(before.cpu), watched));
    }

    private Map<String, Traffic> traffic(List<Credit> credits) {
        long deadline = System.nanoTime() + LONGEST_COUNTER_LAG.toNanos();
        while (true) {
            Map<String, Traffic> traffic = snapshot().since(before.counters);
            if (covers(traffic, credits) || System.nanoTime() - deadline > 0) {
                return traffic;
            }
            LockSupport.parkNanos(COUNTER_POLL.toNanos());
        }
    }

    private boolean covers(Map<String, Traffic> traffic, List<Credit> credits) {
        record ByteCounter(String nic, boolean sending) {}
        Map<Long, Long> bytesByFlow = credits.stream().collect(Collectors.toMap(Credit::flow, Credit::bytes));
        Map<ByteCounter, Long> due = new HashMap<>();
        for (FlowEnd end : ends) {
            for (boolean sending : bothWays ? List.of(true, false) : List.of(end.source())) {
                due.merge(
                        new ByteCounter(nics.get(end.rail()).name(), sending),
                        bytesByFlow.getOrDefault(end.flow(), 0L),
                        Long::sum);
            }
        }
        return due.entrySet().stream().allMatch(entry -> {
            Long bytes = PathProof.counted(traffic.get(entry.getKey().nic), entry.getKey().sending);
            return bytes == null || bytes >= entry.getValue();
        });
    }

    private Counters.Snapshot snapshot() {
        return counters.snapshot(
                ends.stream().map(end -> nics.get(end.rail())).distinct().toList());
    }
}

package linkproof.control;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import linkproof.control.PathProof.Refutation;
import linkproof.fabric.KernelRoutes.Misroute;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Port;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.FlowSpec;
import linkproof.protocol.FlowSpec.Mode;
import linkproof.protocol.Outcome;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Proof;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * All that the ranks reported about one step, and the ending of each transfer that follows from it. A transfer earns its
 * figure only if both ends saw the step through, and neither the data, the routes nor the counters speak against it.
 */
final class StepReport {
    final Map<Integer, String> engineFailures = new HashMap<>();
    final PathProof paths;
    final Interference interference;

    private final RankTable rankTable;
    private final Mode mode;

    private final long firstFlow;
    private final List<FlowReport> flows = new ArrayList<>();

    /** The flows are numbered in the order of their transfers. */
    StepReport(RankTable rankTable, EngineSpec engine, FlowSpec spec, List<Transfer> transfers, long firstFlow) {
        mode = spec.mode();
        this.rankTable = rankTable;
        this.firstFlow = firstFlow;
        paths = new PathProof(rankTable);
        interference = new Interference(rankTable, engine, spec, paths);
        transfers.forEach(transfer -> flows.add(new FlowReport(firstFlow + flows.size(), transfer)));
    }

    List<FlowReport> flows() {
        return flows;
    }

    /** Empty for a flow of another step. */
    Optional<FlowReport> flowReport(long flow) {
        long index = flow - firstFlow;
        return index >= 0 && index < flows.size() ? Optional.of(flows.get((int) index)) : Optional.empty();
    }

    /**
     * The attempt for a transfer whose rank is lost or whose NIC is out of service.
     *
     * @param ifDown the status that a NIC which is down gives it
     */
    static Optional<Attempt> obstacle(RankTable rankTable, Transfer transfer, long step, Status ifDown) {
        if (rankTable.isInService(transfer.src()) && rankTable.isInService(transfer.dst())) {
            return Optional.empty();
        }
        return blame(transfer, step, Status.LOST, port -> {
                    String lost = rankTable.node(port.rank()).lost();
                    return lost == null ? null : rankTable.node(port.rank()).host() + " " + lost;
                })
                .or(() -> blame(transfer, step, ifDown, port -> trouble(rankTable, port, false)))
                .or(() -> blame(transfer, step, Status.WRONG_PATH, port -> trouble(rankTable, port, true)));
    }

    void noteMisroutes(int rank, Map<Long, Misroute> misroutes) {
        misroutes.forEach((flow, misroute) -> flowReport(flow).ifPresent(flowReport -> {
            Transfer transfer = flowReport.transfer;
            flowReport.misroute =
                    new PathProof.Refutation(transfer.src().rank() == rank ? Side.SRC : Side.DST, misroute.why());
            flowReport.hasNoWayAcrossRails = misroute.noRoute()
                    && transfer.src().rail() != transfer.dst().rail();
        }));
    }

    void notePeerMacs(int rank, Map<Long, String> macs) {
        macs.forEach((flow, mac) -> flowReport(flow).ifPresent(flowReport -> {
            boolean outward = flowReport.transfer.src().rank() == rank;
            Port peer = outward ? flowReport.transfer.dst() : flowReport.transfer.src();
            Node node = rankTable.node(peer.rank());
            node.otherNicWith(mac, peer.rail())
                    .ifPresent(other -> flowReport.misroute = new PathProof.Refutation(
                            outward ? Side.DST : Side.SRC,
                            "packets for " + rankTable.end(peer) + " went to its "
                                    + node.nics().get(other).name() + ", which answered ARP for it"));
        }));
    }

    /** Whether nothing is known so far that would change what runs next. */
    boolean isUneventful() {
        return engineFailures.isEmpty()
                && flows.stream()
                        .allMatch(flowReport -> flowReport.outcome instanceof Outcome.Completed
                                && flowReport.corruption == null
                                && flowReport.misroute == null);
    }

    Map<Transfer, Attempt> corrupt(long step) {
        Map<Transfer, Attempt> attempts = new LinkedHashMap<>();
        flows.stream()
                .filter(flowReport -> flowReport.corruption != null)
                .forEach(flowReport -> attempts.put(
                        flowReport.transfer, ending(flowReport, step).attempt()));
        return attempts;
    }

    boolean canStart(FlowReport flowReport) {
        return obstacle(rankTable, flowReport.transfer, 0, Status.SKIPPED).isEmpty()
                && engineFailure(flowReport.transfer, 0).isEmpty()
                && flowReport.misroute == null;
    }

    FlowEnding ending(FlowReport flowReport, long step) {
        Transfer transfer = flowReport.transfer;
        String corruption = flowReport.corruption;
        if (corruption != null) {
            // Nothing else that befell the step makes up for data that arrived wrong.
            return settled(Attempt.failed(step, Status.CORRUPT, null, corruption), transfer);
        }
        Status ifDown =
                flowReport.outcome != null || engineFailure(transfer, step).isPresent()
                        ? Status.UNREACHABLE
                        : Status.SKIPPED;
        Optional<Attempt> obstacle = obstacle(rankTable, transfer, step, ifDown);
        if (obstacle.isPresent()) {
            return settled(obstacle.get(), transfer);
        }
        Optional<Attempt> engineFailure = engineFailure(transfer, step);
        if (engineFailure.isPresent()) {
            return new FlowEnding.CutShort(engineFailure.get());
        }
        Refutation misroute = flowReport.misroute;
        if (flowReport.hasNoWayAcrossRails) {
            return settled(
                    Attempt.failed(step, Status.UNREACHABLE, null, "no route leads from the one rail to the other"),
                    transfer);
        }
        if (misroute != null) {
            return settled(Attempt.failed(step, Status.WRONG_PATH, misroute.at(), misroute.detail()), transfer);
        }
        return switch (flowReport.outcome) {
            case Outcome.Completed delivered -> checked(delivered, transfer, step);
            case Outcome.WrongLane(long _, String why) ->
                settled(Attempt.failed(step, Status.WRONG_PATH, null, why), transfer);
            case Outcome.Unreachable(long _, String why) ->
                settled(Attempt.failed(step, Status.UNREACHABLE, null, why), transfer);
            case Outcome.Unsupported(long _, String why) ->
                settled(Attempt.failed(step, Status.UNREACHABLE, null, why), transfer);
            case null -> new FlowEnding.CutShort(Attempt.failed(step, Status.LOST, null, "it never started"));
        };
    }

    private FlowEnding checked(Outcome.Completed delivered, Transfer transfer, long step) {
        Optional<Refutation> shortfall = paths.shortfall(transfer);
        if (shortfall.isPresent()) {
            return new FlowEnding.Doubted(Attempt.failed(
                    step,
                    Status.WRONG_PATH,
                    shortfall.get().at(),
                    shortfall.get().detail()));
        }
        Proof proof = paths.proof(transfer);
        Attempt attempt = mode == Mode.PING_PONG
                ? Attempt.pingPonged(step, delivered.reading(), proof)
                : Attempt.measured(step, delivered.reading(), proof);
        return settled(attempt.under(interference.during(transfer, delivered)), transfer);
    }

    private FlowEnding settled(Attempt attempt, Transfer transfer) {
        List<CounterRise> risen = new ArrayList<>();
        paths.errors(transfer.src()).forEach((name, by) -> risen.add(new CounterRise(Side.SRC, name, by)));
        paths.errors(transfer.dst()).forEach((name, by) -> risen.add(new CounterRise(Side.DST, name, by)));
        return new FlowEnding.Settled(risen.isEmpty() ? attempt : attempt.withCounters(List.copyOf(risen)));
    }

    private Optional<Attempt> engineFailure(Transfer transfer, long step) {
        return engineFailures.isEmpty()
                ? Optional.empty()
                : blame(transfer, step, Status.LOST, port -> {
                    String why = engineFailures.get(port.rank());
                    return why == null
                            ? null
                            : "on " + rankTable.node(port.rank()).host() + ", " + why;
                });
    }

    private static @Nullable String trouble(RankTable rankTable, Port port, boolean misrouted) {
        Nic nic = rankTable.nic(port);
        if (nic.isUp() || misrouted != (nic.state() == Nic.State.MISROUTED)) {
            return null;
        }
        return rankTable.end(port) + " is " + nic.state();
    }

    /** A failed attempt if there is something to say against either end. */
    private static Optional<Attempt> blame(
            Transfer transfer, long step, Status status, Function<Port, @Nullable String> against) {
        String source = against.apply(transfer.src());
        String destination = against.apply(transfer.dst());
        if (source != null) {
            return Optional.of(Attempt.failed(step, status, destination == null ? Side.SRC : Side.BOTH, source));
        }
        return destination == null
                ? Optional.empty()
                : Optional.of(Attempt.failed(step, status, Side.DST, destination));
    }
}

package linkproof.retest;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import linkproof.fabric.Port;
import linkproof.judge.Observation;
import linkproof.judge.Symptom;
import linkproof.locate.Explanation;
import linkproof.locate.StageAnalysis;
import linkproof.locate.Wiring;
import linkproof.locate.Wiring.Gap;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.Result;
import linkproof.route.Part;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** Decides what to measure again after a stage's plan, before anything is accused. */
public final class Retests {
    private static final int MOST_WITH_THE_FABRIC_IDLE = 8;
    private static final int MOST_LATENCIES_ONE_AT_A_TIME = 64;
    private static final int MOST_STRAYS_PER_RAIL = 64;

    private final Stage stage;

    private final RetestBudget budget = new RetestBudget();

    /** Only spreads the load over partners, so the seed is of no interest. */
    private final Random random = new Random(0);

    private int owedAtOnce = 4;

    private record Locate(Port stray) {}

    /** On a dead rail all are strays, and those whose node has another are the ones that may be crossed. */
    private record LocateOnRail(int rail, long straysOfTheNode) {}

    private record Owed(Transfer transfer) {}

    private record Idle(Transfer transfer) {}

    private record AnyIdle() {}

    public Retests(Stage stage) {
        this.stage = stage;
    }

    /** The steps to run next, in order, before asking again. In the end there are none, whatever the results. */
    public List<Step> next(StageAnalysis analysis) {
        List<Step> steps = nextRound(analysis);
        // Both ends of a ping-pong spin, so pairs that share processors delay each other.
        boolean apart = stage.measure() == Measure.LATENCY
                && steps.stream().mapToInt(step -> step.transfers().size()).sum() <= MOST_LATENCIES_ONE_AT_A_TIME;
        return apart ? oneAtATime(steps, analysis) : steps;
    }

    /** Transfers that will probably stall still do so together. */
    static List<Step> oneAtATime(List<Step> steps, StageAnalysis analysis) {
        List<Step> apart = new ArrayList<>();
        for (Step step : steps) {
            List<Transfer> stalling = new ArrayList<>();
            for (Transfer transfer : step.transfers()) {
                if (analysis.explanation(Symptom.UNREACHABLE).accusesALinkOf(transfer)) {
                    stalling.add(transfer);
                } else {
                    apart.add(Step.of(transfer));
                }
            }
            if (!stalling.isEmpty()) {
                apart.add(new Step(stalling));
            }
        }
        return apart;
    }

    List<Step> nextRound(StageAnalysis analysis) {
        return Stream.<Supplier<List<Step>>>of(
                        () -> new Collisions(analysis, budget, random).ofSuspects(),
                        () -> new RetestRound(analysis, budget, random).steps(),
                        () -> acrossRails(analysis),
                        () -> owed(analysis),
                        () -> new Collisions(analysis, budget, random).ofTheRest(),
                        () -> withTheFabricIdle(analysis))
                .map(Supplier::get)
                .filter(steps -> !steps.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    /** Tells a dead NIC from one on the wrong rail, and tries each two rails once before calling them isolated. */
    private List<Step> acrossRails(StageAnalysis analysis) {
        Wiring wiring = analysis.wiring();
        StepPacker round = new StepPacker(analysis.layout());
        Probes probes = new Probes(analysis, round, random);
        for (Port port : analysis.layout().ports()) {
            if (wiring.isStray(port)
                    && !wiring.miswired().containsKey(port)
                    && budget.spend(new Locate(port), 1)
                    && budget.spend(
                            new LocateOnRail(
                                    port.rail(),
                                    analysis.layout().ports(new Part.OneNode(port.rank())).stream()
                                            .filter(wiring::isStray)
                                            .count()),
                            MOST_STRAYS_PER_RAIL)) {
                locate(port, analysis, probes);
            }
        }
        for (Result row : analysis.deferred()) {
            Booking booking = Booking.of(row.transfer());
            if (wiring.joinsTwoHomes(row.transfer())
                    && round.firstFreeStep(booking) == 0
                    && budget.spend(Gap.of(row.transfer()), 1)) {
                probes.book(booking);
            }
        }
        return round.steps();
    }

    /** At most one rail will answer, so the NIC tries them all at once and costs one stall timeout. */
    private static void locate(Port stray, StageAnalysis analysis, Probes probes) {
        Wiring wiring = analysis.wiring();
        for (int rail = 0; rail < analysis.layout().rails(); rail++) {
            Stream<Booking> choices = probes.onRail(rail)
                    .filter(partner -> partner.rail() != stray.rail()
                            && partner.rank() != stray.rank()
                            && wiring.mayBeHome(partner))
                    .map(partner -> new Transfer(stray, partner))
                    .filter(transfer -> !wiring.railsReachEachOther(transfer) && probes.isUntried(transfer))
                    .map(transfer -> new Booking(transfer, List.of(new Part.OneNic(transfer.dst()))));
            probes.soonest(choices).ifPresent(probes::book);
        }
    }

    /** Pairs skipped on evidence that did not hold. Few go first, since their results may excuse the rest. */
    private List<Step> owed(StageAnalysis analysis) {
        List<Transfer> transfers = analysis.owed().stream()
                .map(Result::transfer)
                .filter(transfer -> budget.allows(new Owed(transfer), 1))
                .limit(owedAtOnce)
                .toList();
        transfers.forEach(transfer -> budget.spend(new Owed(transfer), 1));
        if (transfers.size() == owedAtOnce) {
            owedAtOnce *= 4;
        }
        if (stage.isSerial()) {
            return transfers.stream().map(Step::of).toList();
        }
        StepPacker round = new StepPacker(analysis.layout());
        transfers.forEach(transfer -> round.add(Booking.of(transfer)));
        return round.steps();
    }

    /** Slow pairs that no part explains, or that leave a choice of parts, get a last try with nothing else running. */
    private List<Step> withTheFabricIdle(StageAnalysis analysis) {
        Explanation slow = analysis.explanation(Symptom.SLOW);
        Stream<Observation> unclear = Stream.concat(
                slow.unexplained().stream(),
                slow.faults().stream()
                        .filter(fault -> (!fault.isClear() || fault.isPartial())
                                && analysis.foreseen(fault).isEmpty())
                        .map(fault -> fault.rows().getFirst()));
        return unclear.map(Observation::transfer)
                .filter(transfer ->
                        budget.spend(new Idle(transfer), 1) && budget.spend(new AnyIdle(), MOST_WITH_THE_FABRIC_IDLE))
                .map(Step::of)
                .toList();
    }
}

package linkproof.retest;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.judge.Observation;
import linkproof.judge.Symptom;
import linkproof.locate.Explanation;
import linkproof.locate.Fault;
import linkproof.locate.Fault.Accused;
import linkproof.locate.LinkCounts;
import linkproof.locate.StageAnalysis;
import linkproof.preset.Keys;
import linkproof.result.Result;
import linkproof.retest.Probes.Reach;
import linkproof.route.Layout;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.Pattern;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** One round of retests that run together: all that would confirm, clear or tell apart the present suspects. */
final class RetestRound {
    private static final int REPEATS_OF_A_SLOW_ROW = 3;
    private static final int LEAST_WORKING_PARTNERS = 3;
    private static final int ROWS_TO_BEAR_OUT_A_SHARE = 4;
    private static final int STEPS_TO_CONFIRM_IN = 2;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final RetestBudget budget;
    private final StepPacker round;
    private final Probes probes;

    private record Confirm(Symptom symptom, Accused accused) {}

    private record Repeat(Symptom symptom, Transfer transfer) {}

    private record TryOnce(int link) {}

    private record MakeUp(int link) {}

    RetestRound(StageAnalysis analysis, RetestBudget budget, Random random) {
        this.analysis = analysis;
        this.layout = analysis.layout();
        this.budget = budget;
        round = new StepPacker(layout);
        this.probes = new Probes(analysis, round, random);
    }

    List<Step> steps() {
        new Isolation(analysis, budget, probes).book();
        tryWhatWasOnlySkipped();
        analysis.faults().stream()
                .filter(fault -> fault.symptom().mayPass()
                        && !fault.isPartial()
                        && analysis.foreseen(fault).isEmpty())
                .forEach(this::confirm);
        analysis.explanation(Symptom.UNREACHABLE)
                .unexplained()
                .forEach(row -> repeat(Symptom.UNREACHABLE, row.transfer(), 1));
        analysis.explanation(Symptom.SLOW)
                .unexplained()
                .forEach(row -> repeat(Symptom.SLOW, row.transfer(), REPEATS_OF_A_SLOW_ROW));
        analysis.faults().stream()
                .filter(Fault::isPartial)
                .forEach(fault -> fault.rows().stream()
                        .limit(ROWS_TO_BEAR_OUT_A_SHARE)
                        .forEach(row -> repeat(
                                fault.symptom(),
                                row.transfer(),
                                fault.symptom() == Symptom.SLOW ? REPEATS_OF_A_SLOW_ROW : 1)));
        rowsAtTheLimit().forEach(row -> repeat(Symptom.SLOW, row.transfer(), REPEATS_OF_A_SLOW_ROW));
        analysis.references().loneWitnesses().forEach(row -> repeat(Symptom.SLOW, row.transfer(), 1));
        makeUpCoverage();
        makeUpCables();
        return round.steps();
    }

    /** Nothing is called dead in a direction that was never tried. */
    private void tryWhatWasOnlySkipped() {
        LinkCounts counts = analysis.counts(Symptom.UNREACHABLE);
        for (Result row : analysis.deferred()) {
            for (int link : layout.path(row.transfer())) {
                boolean untried = counts.goodRowsOver(link) == 0 && counts.badRowsOver(link) == 0;
                if (untried && layout.isOfANic(link) && !probes.isBooked(link) && budget.spend(new TryOnce(link), 1)) {
                    tryOnce(link, counts);
                }
            }
        }
    }

    private void tryOnce(int link, LinkCounts counts) {
        if (!probes.book(link, Reach.SAME_RAIL, transfer -> counts.isolates(transfer, link))) {
            probes.book(link, Reach.SAME_RAIL, probes::isUntried);
        }
    }

    /** Repeats a bad row in each direction, and as many more of a large part as fit beside those. */
    private void confirm(Fault fault) {
        // One whose rows may have collided has been repeated alone already.
        boolean twice = fault.symptom() == Symptom.SLOW
                && (fault.rows().stream().noneMatch(Observation::disturbed)
                        || analysis.busy().has(fault));
        if (!budget.spend(new Confirm(fault.symptom(), fault.accused()), twice ? 2 : 1)) {
            return;
        }
        for (Direction direction : List.of(Direction.SEND, Direction.RECEIVE)) {
            int[] links = fault.direction() == Direction.BOTH || fault.direction() == direction
                    ? layout.links(fault.part(), direction)
                    : new int[0];
            boolean done = Arrays.stream(links).anyMatch(probes::isBooked);
            for (int link : links) {
                done |= !probes.isBooked(link) && confirm(fault, link, done);
            }
        }
    }

    private boolean confirm(Fault fault, int link, boolean onlyIfItFits) {
        LinkCounts counts = analysis.counts(fault.symptom());
        List<Transfer> bad = counts.badOver(link)
                .map(Observation::transfer)
                .filter(probes::mayRun)
                .toList();
        boolean spareTheNode = fault.symptom() == Symptom.SLOW && fault.part().isOnOneNode();
        Function<Transfer, Booking> booking = transfer ->
                spareTheNode ? Booking.of(transfer).sparing(fault.part().rank()) : Booking.of(transfer);
        var choice = probes.soonest(bad.stream()
                        .filter(transfer -> counts.isolates(transfer, link))
                        .map(booking))
                .or(() -> probes.soonest(bad.stream().map(booking)))
                .filter(found -> !onlyIfItFits || round.firstFreeStep(found) < STEPS_TO_CONFIRM_IN);
        choice.ifPresent(probes::book);
        return choice.isPresent();
    }

    /** A part that passes now and then may be healthy and unlucky, so a sample of its rows does not settle it. */
    private Stream<Observation> rowsAtTheLimit() {
        LinkCounts counts = analysis.counts(Symptom.SLOW);
        return counts.linksWithBadRows()
                .filter(link -> counts.hasMarginalRows(link)
                        && analysis.explanation(Symptom.SLOW).accuses(link))
                .boxed()
                .flatMap(link -> counts.badOver(link))
                .distinct();
    }

    private void repeat(Symptom symptom, Transfer transfer, int allowance) {
        if (layout.inService(transfer) && budget.spend(new Repeat(symptom, transfer), allowance)) {
            Booking booking = Booking.of(transfer);
            probes.book(symptom == Symptom.SLOW ? booking.sparingBothNodes() : booking);
        }
    }

    /** Finds other partners for working NICs whose planned ones were out of service. */
    private void makeUpCoverage() {
        if (analysis.stage().pattern() != Pattern.PARTNERS) {
            return;
        }
        LinkCounts reached = analysis.counts(Symptom.UNREACHABLE);
        int wanted =
                Math.min(LEAST_WORKING_PARTNERS, analysis.stage().settings().get(Keys.PARTNERS));
        BitSet deprived = new BitSet();
        analysis.rows().stream()
                .filter(row -> !Symptom.delivered(row.outcome()) && !layout.inService(row.transfer()))
                .forEach(row -> Arrays.stream(layout.path(row.transfer())).forEach(deprived::set));
        Explanation dead = analysis.explanation(Symptom.UNREACHABLE);
        layout.nicLinks()
                .filter(link -> deprived.get(link) && reached.goodRowsOver(link) < wanted && !dead.accuses(link))
                .filter(link -> !probes.isBooked(link) && budget.spend(new MakeUp(link), 2 * wanted))
                .forEach(link -> probes.book(
                        link,
                        Reach.SAME_RAIL,
                        transfer -> probes.isUntried(transfer) && probes.isNews(Symptom.SLOW, transfer)));
    }

    /** Finds other transfers for the cables whose planned ones all met some other fault. */
    private void makeUpCables() {
        if (analysis.stage().pattern() != Pattern.PARTNERS || !layout.map().hasRoutes()) {
            return;
        }
        LinkCounts counts = analysis.counts(Symptom.SLOW);
        IntStream.range(layout.ofCables(0), layout.linkCount())
                .filter(link -> counts.goodRowsOver(link) + counts.badRowsOver(link) == 0
                        && !probes.isBooked(link)
                        && budget.spend(new MakeUp(link), 2))
                .forEach(link -> probes.bookOverCable(
                        link,
                        Stream.empty(),
                        transfer -> probes.isUntried(transfer)
                                && probes.isNews(Symptom.SLOW, transfer)
                                && !analysis.explanation(Symptom.SLOW).accusesALinkOf(transfer)
                                && !analysis.known().has(Symptom.SLOW, transfer)));
    }
}

package linkproof.diagnosis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.diagnosis.Fault.Accused;
import linkproof.diagnosis.Probes.Reach;
import linkproof.diagnosis.Round.Booking;
import linkproof.fabric.Direction;
import linkproof.preset.Keys;
import linkproof.result.Result;
import linkproof.schedule.Pattern;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** One round of retests that run together: all that would confirm, clear or tell apart the present suspects. */
final class Inquiry {
    private static final int REPEATS_OF_A_SLOW_ROW = 3;
    private static final int LEAST_WORKING_PARTNERS = 3;
    private static final int STEPS_TO_CONFIRM_IN = 2;

    private final Analysis analysis;
    private final Layout layout;
    private final Budget budget;
    private final Round round = new Round();
    private final Probes probes;

    private record Confirm(Symptom symptom, Accused accused) {}

    private record Repeat(Symptom symptom, Transfer transfer) {}

    private record TryOnce(int link) {}

    private record MakeUp(int link) {}

    Inquiry(Analysis analysis, Budget budget, Random random) {
        this.analysis = analysis;
        this.layout = analysis.layout();
        this.budget = budget;
        this.probes = new Probes(analysis, round, random);
    }

    List<Step> steps() {
        new Disentangling(analysis, budget, probes).book();
        tryWhatWasOnlySkipped();
        analysis.faults().stream()
                .filter(fault ->
                        fault.symptom().mayPass() && analysis.foreseen(fault).isEmpty())
                .forEach(this::confirm);
        analysis.cover(Symptom.UNREACHABLE).unexplained().forEach(row -> repeat(Symptom.UNREACHABLE, row, 1));
        analysis.cover(Symptom.SLOW).unexplained().forEach(row -> repeat(Symptom.SLOW, row, REPEATS_OF_A_SLOW_ROW));
        rowsAtTheLimit().forEach(row -> repeat(Symptom.SLOW, row, REPEATS_OF_A_SLOW_ROW));
        analysis.yardstick().loneWitnesses().forEach(row -> repeat(Symptom.SLOW, row, 1));
        makeUpCoverage();
        return round.steps();
    }

    /** Nothing is called dead in a direction that was never tried. */
    private void tryWhatWasOnlySkipped() {
        Tally tally = analysis.tally(Symptom.UNREACHABLE);
        for (Result row : analysis.deferred()) {
            for (int link : layout.path(row.transfer())) {
                boolean untried =
                        tally.goodRowsOver(link) == 0 && tally.badRowsOver(link).size() == 0;
                if (untried && layout.isOfANic(link) && !probes.isBooked(link) && budget.spend(new TryOnce(link), 1)) {
                    tryOnce(link, tally);
                }
            }
        }
    }

    private void tryOnce(int link, Tally tally) {
        if (!probes.book(link, Reach.SAME_RAIL, transfer -> tally.isolates(transfer, link))) {
            probes.book(link, Reach.SAME_RAIL, probes::isUntried);
        }
    }

    /** Repeats a bad row in each direction, and as many more of a large part as fit beside those. */
    private void confirm(Fault fault) {
        if (!budget.spend(new Confirm(fault.symptom(), fault.accused()), fault.symptom() == Symptom.SLOW ? 2 : 1)) {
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
        Tally tally = analysis.tally(fault.symptom());
        List<Transfer> bad = tally.badResultsOver(link)
                .map(Result::transfer)
                .filter(probes::mayRun)
                .toList();
        boolean spareTheNode =
                fault.symptom() == Symptom.SLOW && fault.part().scope().isOnOneNode();
        Function<Transfer, Booking> booking = transfer ->
                spareTheNode ? Booking.of(transfer).sparing(fault.part().rank()) : Booking.of(transfer);
        var choice = probes.soonest(bad.stream()
                        .filter(transfer -> tally.isolates(transfer, link))
                        .map(booking))
                .or(() -> probes.soonest(bad.stream().map(booking)))
                .filter(found -> !onlyIfItFits || round.firstFreeStep(found) < STEPS_TO_CONFIRM_IN);
        choice.ifPresent(probes::book);
        return choice.isPresent();
    }

    /** A part that passes now and then may be healthy and unlucky, so a sample of its rows does not settle it. */
    private Stream<Result> rowsAtTheLimit() {
        Tally tally = analysis.tally(Symptom.SLOW);
        return tally.linksWithBadRows()
                .filter(link -> tally.hasMarginalRows(link)
                        && analysis.cover(Symptom.SLOW).accuses(link))
                .boxed()
                .flatMap(link -> tally.badResultsOver(link))
                .distinct();
    }

    private void repeat(Symptom symptom, Result row, int allowance) {
        Transfer transfer = row.transfer();
        if (layout.inService(transfer) && budget.spend(new Repeat(symptom, transfer), allowance)) {
            Booking booking = Booking.of(transfer);
            probes.book(
                    symptom == Symptom.SLOW
                            ? booking.sparing(transfer.src().rank())
                                    .sparing(transfer.dst().rank())
                            : booking);
        }
    }

    /** Finds other partners for working NICs whose planned ones were out of service. */
    private void makeUpCoverage() {
        if (analysis.stage().pattern() != Pattern.PARTNERS) {
            return;
        }
        Tally reached = analysis.tally(Symptom.UNREACHABLE);
        int wanted =
                Math.min(LEAST_WORKING_PARTNERS, analysis.stage().settings().get(Keys.PARTNERS));
        BitSet deprived = new BitSet();
        analysis.rows().stream()
                .filter(row -> !Symptom.delivered(row.outcome()) && !layout.inService(row.transfer()))
                .forEach(row -> Arrays.stream(layout.path(row.transfer())).forEach(deprived::set));
        Cover dead = analysis.cover(Symptom.UNREACHABLE);
        layout.nicLinks()
                .filter(link -> deprived.get(link) && reached.goodRowsOver(link) < wanted && !dead.accuses(link))
                .filter(link -> !probes.isBooked(link) && budget.spend(new MakeUp(link), 2 * wanted))
                .forEach(link -> probes.book(
                        link,
                        Reach.SAME_RAIL,
                        transfer -> probes.isUntried(transfer) && probes.isNews(Symptom.SLOW, transfer)));
    }
}

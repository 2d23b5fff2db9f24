package linkproof.diagnosis;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.diagnosis.Fault.Accused;
import linkproof.diagnosis.Probes.Reach;
import linkproof.diagnosis.Round.Booking;
import linkproof.fabric.Port;
import linkproof.preset.Keys;
import linkproof.record.Direction;
import linkproof.record.Result;
import linkproof.record.Status;
import linkproof.schedule.Pattern;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** One round of retests that run together: all that would confirm, clear or tell apart the present suspects. */
final class Inquiry {
    /** In a larger cluster, a rail that is bad throughout is not a few NICs that happen to be bad together. */
    private static final int MOST_NODES_TO_PROBE_ACROSS_RAILS = 5;

    private static final int LEAST_WORKING_PARTNERS = 3;
    private static final int STEPS_TO_CONFIRM_IN = 2;
    private static final int CONTROLS = 2;

    private final Analysis analysis;
    private final Layout layout;
    private final Budget budget;
    private final Round round = new Round();
    private final Probes probes;

    private record Confirm(Symptom symptom, Accused accused) {}

    private record Repeat(Symptom symptom, Transfer transfer) {}

    private record Isolate(Symptom symptom, int link, Reach reach) {}

    private record TryOnce(int link) {}

    private record MakeUp(int link) {}

    private record Control() {}

    Inquiry(Analysis analysis, Budget budget, Random random) {
        this.analysis = analysis;
        this.layout = analysis.layout();
        this.budget = budget;
        this.probes = new Probes(analysis, round, random);
    }

    List<Step> steps() {
        for (Symptom symptom : List.of(Symptom.UNREACHABLE, Symptom.CORRUPT, Symptom.SLOW)) {
            for (int link : entangledLinks(symptom).toArray()) {
                if (layout.isOfANic(link)) {
                    isolate(symptom, link);
                } else {
                    isolateUplink(symptom, link);
                }
            }
        }
        tryWhatWasOnlySkipped();
        analysis.faults().stream()
                .filter(fault ->
                        fault.symptom().mayPass() && analysis.foreseen(fault).isEmpty())
                .forEach(this::confirm);
        analysis.cover(Symptom.UNREACHABLE).unexplained().forEach(row -> repeat(Symptom.UNREACHABLE, row, 1));
        analysis.cover(Symptom.SLOW).unexplained().forEach(row -> repeat(Symptom.SLOW, row, 3));
        rowsAtTheLimit().forEach(row -> repeat(Symptom.SLOW, row, 3));
        analysis.yardstick().loneWitnesses().forEach(row -> repeat(Symptom.SLOW, row, 1));
        controlAcrossRails();
        lookBelowTheSpine();
        makeUpCoverage();
        return round.steps();
    }

    /** Links that may be at fault, but that no bad row yet shows to be so by themselves. */
    private IntStream entangledLinks(Symptom symptom) {
        Tally tally = analysis.tally(symptom);
        BitSet foreseen = new BitSet();
        analysis.cover(symptom).faults().stream()
                .filter(fault -> analysis.foreseen(fault).isPresent())
                .forEach(fault -> fault.rows()
                        .forEach(row ->
                                Arrays.stream(layout.path(row.transfer())).forEach(foreseen::set)));
        BitSet links = new BitSet();
        tally.linksWithBadRows()
                .filter(link -> tally.isSuspect(link)
                        && badRows(symptom, link)
                                        .filter(row -> tally.isolates(row.transfer(), link))
                                        .limit(2)
                                        .count()
                                < 2)
                .forEach(links::set);
        // What looks like one bad pair may be a NIC that broke just before the plan ended.
        analysis.cover(symptom).unexplained().stream()
                .filter(Tally::isRetested)
                .flatMapToInt(row -> Arrays.stream(layout.path(row.transfer())))
                .filter(tally::hasNotWorkedSinceItFailed)
                .forEach(links::set);
        links.andNot(foreseen);
        return links.stream().filter(link -> !layout.isOfANic(link) || layout.inService(layout.port(link)));
    }

    private Stream<Result> badRows(Symptom symptom, int link) {
        return analysis.tally(symptom).badResultsOver(link);
    }

    private void isolate(Symptom symptom, int link) {
        if (probes.isBooked(link)) {
            return;
        }
        Tally tally = analysis.tally(symptom);
        boolean small = layout.nodes().size() <= MOST_NODES_TO_PROBE_ACROSS_RAILS;
        for (Reach reach : Reach.values()) {
            Isolate question = new Isolate(symptom, link, reach);
            // With any partner at all, a pair within the leaf tells the NIC from the uplink.
            boolean anyPartner = reach == Reach.SAME_LEAF && !hasFailedWithinItsLeaf(symptom, link);
            int allowance = switch (reach) {
                case SAME_RAIL, SAME_LEAF -> 2;
                case OTHER_RAILS -> small ? 2 : 0;
            };
            if (budget.allows(question, allowance)
                    && probes.book(
                            link,
                            reach,
                            transfer -> (anyPartner || tally.isolates(transfer, link)) && isNews(symptom, transfer))) {
                budget.spend(question, allowance);
                return;
            }
        }
    }

    /** A rail with two leaves cannot tell their uplinks apart, but a transfer to another rail crosses only one. */
    private void isolateUplink(Symptom symptom, int uplink) {
        Tally tally = analysis.tally(symptom);
        if (badRows(symptom, uplink).anyMatch(row -> tally.isolates(row.transfer(), uplink))) {
            return;
        }
        for (Port port : layout.portsBehind(uplink)) {
            int link = Layout.direction(uplink) == Direction.SEND ? layout.out(port) : layout.in(port);
            if (!tally.isSuspect(link) && budget.spend(new Isolate(symptom, uplink, Reach.OTHER_RAILS), 2)) {
                probes.book(
                        link,
                        Reach.OTHER_RAILS,
                        transfer -> layout.crossesLeaves(transfer)
                                && tally.isolates(transfer, uplink)
                                && isNews(symptom, transfer));
                return;
            }
        }
    }

    /** Where all probes across rails were slow, one between sound NICs shows whether that is by design. */
    private void controlAcrossRails() {
        Tally tally = analysis.tally(Symptom.SLOW);
        if (!analysis.isFullSpeedAcrossRails()
                && analysis.rows().stream()
                        .anyMatch(row -> row.probe()
                                && layout.crossesRails(row.transfer())
                                && Yardstick.isMeasured(row.outcome()))
                && budget.spend(new Control(), 1)) {
            nicLinks()
                    .filter(link -> !tally.isSuspect(link))
                    .limit(CONTROLS)
                    .forEach(link -> probes.book(
                            link,
                            Reach.OTHER_RAILS,
                            transfer -> tally.isolates(transfer, link) && isNews(Symptom.SLOW, transfer)));
        }
    }

    private boolean hasFailedWithinItsLeaf(Symptom symptom, int link) {
        return badRows(symptom, link).anyMatch(row -> !layout.crossesLeaves(row.transfer()));
    }

    /** Whether a transfer could show a symptom or its absence, and has not been found bad already. */
    private boolean isNews(Symptom symptom, Transfer transfer) {
        boolean dead = symptom != Symptom.UNREACHABLE
                && Arrays.stream(layout.path(transfer)).anyMatch(analysis.cover(Symptom.UNREACHABLE)::accuses);
        return !dead
                && (probes.isUntried(transfer)
                        || probes.row(transfer).filter(analysis::passes).isPresent());
    }

    /** Nothing is called dead in a direction that was never tried. */
    private void tryWhatWasOnlySkipped() {
        Tally tally = analysis.tally(Symptom.UNREACHABLE);
        for (Result row : analysis.deferred()) {
            for (int link : layout.path(row.transfer())) {
                boolean untried =
                        tally.goodRowsOver(link) == 0 && tally.badRowsOver(link).isEmpty();
                if (untried && layout.isOfANic(link) && !probes.isBooked(link) && budget.spend(new TryOnce(link), 1)) {
                    var _ = probes.book(link, Reach.SAME_RAIL, transfer -> tally.isolates(transfer, link))
                            || probes.book(link, Reach.SAME_RAIL, probes::isUntried);
                }
            }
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
        List<Transfer> bad = badRows(fault.symptom(), link)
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
                .flatMap(link -> badRows(Symptom.SLOW, link))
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

    /** Where every pair crosses leaves and all are slow, pairs within a leaf tell the spine from the nodes. */
    private void lookBelowTheSpine() {
        if (analysis.shortfall().isPresent()) {
            nicLinks()
                    .filter(link ->
                            !probes.isBooked(link) && budget.spend(new Isolate(Symptom.SLOW, link, Reach.SAME_LEAF), 1))
                    .forEach(link -> probes.book(link, Reach.SAME_LEAF, probes::isUntried));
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
                .filter(row -> !row.probe()
                        && (Symptom.untried(row.outcome()) || row.status() == Status.WRONG_PATH)
                        && !layout.inService(row.transfer()))
                .forEach(row -> Arrays.stream(layout.path(row.transfer())).forEach(deprived::set));
        Cover dead = analysis.cover(Symptom.UNREACHABLE);
        nicLinks()
                .filter(link -> deprived.get(link) && reached.goodRowsOver(link) < wanted && !dead.accuses(link))
                .filter(link -> !probes.isBooked(link) && budget.spend(new MakeUp(link), 2 * wanted))
                .forEach(link -> probes.book(
                        link,
                        Reach.SAME_RAIL,
                        transfer -> probes.isUntried(transfer) && isNews(Symptom.SLOW, transfer)));
    }

    private IntStream nicLinks() {
        return layout.ports().stream().flatMapToInt(port -> IntStream.of(layout.out(port), layout.in(port)));
    }
}

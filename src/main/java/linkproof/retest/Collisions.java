package linkproof.retest;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.judge.Observation;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.locate.Fault;
import linkproof.locate.Fault.Accused;
import linkproof.locate.LinkCounts;
import linkproof.locate.StageAnalysis;
import linkproof.result.Result;
import linkproof.route.Layout;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/**
 * Repeats low readings that may have shared a link. A good reading clears its parts whatever ran beside it, so many are
 * repeated at once, thinly enough that few collide again. A low one accuses only when it had its links to itself, which
 * with unknown routes takes a step of its own.
 */
final class Collisions {

    private static final int FEW_FAULTS = 8;
    private static final int NODES_FOR_EACH_FLOW = 16;
    private static final int THIN_TRIES = 5;
    private static final int TRIES_ALONE = 6;

    /** For rows whose parts all have good readings, in search of a bad pair, or a bad cable whose routes are not known. */
    private static final int STEPS_FOR_THE_REST = 32;

    private static final int STEPS_AT_A_TIME = 8;
    private static final int MOST_LOOKED_AT = 16_384;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final RetestBudget budget;
    private final Random random;
    private final StepPacker round;
    private final Probes probes;
    private final int[] bookedOnRail;

    private record PartAlone(Accused accused, Direction direction) {}

    private record Thinly(int link) {}

    private record CollisionControl() {}

    private record Rest() {}

    private record Repeated(Transfer transfer) {}

    /** One of the few places that a rail has in a thin step. */
    private record RailLane(int rail, int number) {}

    Collisions(StageAnalysis analysis, RetestBudget budget, Random random) {
        this.analysis = analysis;
        this.budget = budget;
        this.random = random;
        layout = analysis.layout();
        round = new StepPacker(layout);
        probes = new Probes(analysis, round, random);
        bookedOnRail = new int[layout.rails()];
    }

    /** For the parts that have no good reading. A few are probably broken, and many have probably collided. */
    List<Step> ofSuspects() {
        control();
        List<Fault> open = analysis.faults().stream()
                .filter(fault -> !analysis.seenOnlyInCrowds(fault).isEmpty())
                .toList();
        if (round.stepCount() == 0 && open.size() <= FEW_FAULTS) {
            open.forEach(fault -> alone(fault, 1));
        }
        if (round.stepCount() == 0) {
            open.forEach(this::thinly);
        }
        if (round.stepCount() == 0) {
            open.forEach(fault -> alone(fault, TRIES_ALONE));
        }
        return round.steps();
    }

    /** The lowest go first. One that is low again in a thin step runs alone. */
    List<Step> ofTheRest() {
        List<Result> lowest = analysis.collided()
                .where(row -> probes.mayRun(row.transfer()) && budget.allows(new Repeated(row.transfer()), 2))
                .least(
                        MOST_LOOKED_AT,
                        row -> Math.round(1e6 * analysis.references().share(row)),
                        (_, _) -> 0);
        boolean secondTries = lowest.stream().anyMatch(row -> !budget.allows(new Repeated(row.transfer()), 1));
        for (Result row : lowest) {
            boolean again = !budget.allows(new Repeated(row.transfer()), 1);
            Booking booking = again ? round.undisturbed(Booking.of(row.transfer())) : thin(row.transfer());
            int step = round.firstFreeStep(booking);
            if (again == secondTries
                    && step < STEPS_AT_A_TIME
                    && (step < round.stepCount() || budget.spend(new Rest(), STEPS_FOR_THE_REST))) {
                budget.spend(new Repeated(row.transfer()), 2);
                probes.book(booking);
            }
        }
        return round.steps();
    }

    /** Where every flow may have collided, they could all read alike, and be their own reference. */
    private void control() {
        References references = analysis.references();
        if (references.judgesSpeed()
                && references.undisturbed() == 0
                && (references.judgedPortRate()
                        ? analysis.shortfall().isPresent()
                        : layout.map().leaves().isKnown())
                && budget.spend(new CollisionControl(), 1)) {
            Set<Integer> ranks = new HashSet<>();
            analysis.rows().stream()
                    .filter(analysis::passes)
                    .map(Result::transfer)
                    .filter(transfer ->
                            probes.mayRun(transfer) && ranks.add(transfer.src().rank()))
                    .limit(References.UNDISTURBED_TO_BELIEVE)
                    .forEach(transfer -> probes.book(round.undisturbed(Booking.of(transfer))));
        }
    }

    private void alone(Fault fault, int tries) {
        for (Direction direction : analysis.seenOnlyInCrowds(fault)) {
            if (budget.spend(new PartAlone(fault.accused(), direction), tries)) {
                anyOf(analysis.rowsOver(fault, direction).stream())
                        .ifPresent(transfer -> probes.book(round.undisturbed(Booking.of(transfer))));
            }
        }
    }

    private void thinly(Fault fault) {
        LinkCounts counts = analysis.counts(Symptom.SLOW);
        for (int link : layout.links(fault.part(), fault.direction())) {
            if (counts.isSuspect(link) && !probes.isBooked(link) && budget.spend(new Thinly(link), THIN_TRIES)) {
                anyOf(counts.badOver(link).filter(Observation::disturbed))
                        .ifPresent(transfer -> probes.book(thin(transfer)));
            }
        }
    }

    private Optional<Transfer> anyOf(Stream<Observation> rows) {
        List<Transfer> free = rows.map(Observation::transfer)
                .limit(MOST_LOOKED_AT)
                .filter(probes::mayRun)
                .toList();
        return free.isEmpty() ? Optional.empty() : Optional.of(free.get(random.nextInt(free.size())));
    }

    /** Known routes are kept apart anyway. */
    private Booking thin(Transfer transfer) {
        int rail = transfer.src().rail();
        int lanes = Math.max(1, layout.nodes().size() / NODES_FOR_EACH_FLOW);
        return layout.route(transfer) != null
                ? Booking.of(transfer)
                : Booking.of(transfer).claiming(new RailLane(rail, bookedOnRail[rail]++ % lanes));
    }
}

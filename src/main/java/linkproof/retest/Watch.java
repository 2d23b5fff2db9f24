package linkproof.retest;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.locate.Fault.Accused;
import linkproof.locate.Intermittence;
import linkproof.locate.Intermittence.LikeliestPart;
import linkproof.locate.NextDoor;
import linkproof.locate.StageAnalysis;
import linkproof.locate.Suspicion;
import linkproof.result.Result;
import linkproof.retest.Probes.Reach;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.route.StepPacker;
import linkproof.route.StepPacker.Booking;
import linkproof.schedule.Step;
import linkproof.schedule.Transfer;

/** Gives the suspects of a fault that comes and goes more transfers, until the odds decide or the budget ends. */
public final class Watch {
    /** In each, every suspect gets one transfer, or a large part several. */
    public static final int MOST_TURNS = 90;

    private static final int TURNS_AT_A_TIME = 3;
    private static final int MOST_STEPS_OF_A_TURN = 4;
    private static final int MOST_TRANSFERS_OF_A_PART = 8;
    /** With unknown routes, each takes a step of its own. */
    private static final int SUSPECTS_ALONE = 2;

    private static final int MOST_CHOICES = 256;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final Intermittence intermittence;
    private final Random random = new Random(0);
    private int turns;

    public Watch(StageAnalysis analysis) {
        this.analysis = analysis;
        layout = analysis.layout();
        intermittence = new Intermittence(analysis);
    }

    /** The steps to run next, given the rows of the watch so far. In the end there are none. */
    public List<Step> next(List<Result> watched) {
        List<LikeliestPart> open =
                turns < MOST_TURNS ? intermittence.watched(watched).open() : List.of();
        List<Step> steps = new ArrayList<>();
        for (int turn = 0; turn < TURNS_AT_A_TIME; turn++, turns++) {
            steps.addAll(turn(open));
        }
        return steps;
    }

    /** Until a suspect is bad again, its bad transfers are repeated, which tries all their parts at once. */
    private List<Step> turn(List<LikeliestPart> open) {
        StepPacker round = new StepPacker(layout);
        Probes probes = new Probes(analysis, round, random);
        int recurred = 0;
        for (LikeliestPart suspect : open) {
            boolean alone = suspect.best().hasRecurred() && recurred++ < SUSPECTS_ALONE;
            Stream<Transfer> transfers = isOwedItsNeighbours(suspect)
                    ? nextDoor(suspect.best())
                    : suspect.best().hasRecurred()
                            ? shuffled(suspect)
                                    .flatMap(part -> Stream.concat(apart(part, suspect, probes), over(part, probes)))
                            : suspect.best().bad().stream()
                                    .map(vote -> vote.row().transfer())
                                    .limit(MOST_TRANSFERS_OF_A_PART);
            transfers
                    .map(Booking::of)
                    .map(booking -> alone ? round.undisturbed(booking) : booking)
                    .forEach(booking -> {
                        // Those that take whole steps must leave one for all the others.
                        if (round.firstFreeStep(booking) < MOST_STEPS_OF_A_TURN + (alone ? 0 : 1)) {
                            round.add(booking);
                        }
                    });
        }
        return round.steps();
    }

    /** A turn may not have room for all of its parts. */
    private Stream<Suspicion> shuffled(LikeliestPart suspect) {
        List<Suspicion> parts = new ArrayList<>(suspect.rivals());
        parts.add(suspect.best());
        Collections.shuffle(parts, random);
        return parts.stream();
    }

    private boolean isOwedItsNeighbours(LikeliestPart suspect) {
        return intermittence.isAccused(suspect)
                && suspect.fails()
                && !suspect.best().isConfirmed();
    }

    /** In the direction of one of its bad transfers. */
    private Stream<Transfer> nextDoor(Suspicion suspicion) {
        Part part = suspicion.accused().part();
        Transfer bad = suspicion
                .bad()
                .get(random.nextInt(suspicion.bad().size()))
                .row()
                .transfer();
        boolean sent = bad.src().rank() == part.rank();
        Port own = sent ? bad.src() : bad.dst();
        return anyOf(new NextDoor(layout, part)
                .partners(own, suspicion.bad())
                .map(mate -> sent ? new Transfer(own, mate) : new Transfer(mate, own)));
    }

    /** A transfer over a cable that avoids one of its rivals. With fixed routes, few do, and none may be among those planned. */
    private Stream<Transfer> apart(Suspicion cable, LikeliestPart among, Probes probes) {
        if (!(cable.accused().part() instanceof Part.Link)) {
            return Stream.empty();
        }
        Transfer bad = cable.bad().get(random.nextInt(cable.bad().size())).row().transfer();
        List<Suspicion> alike = Stream.concat(Stream.of(among.best()), among.rivals().stream())
                .filter(other -> other.accused().part() instanceof Part.Link && crosses(bad, other))
                .toList();
        return alike.size() < 2
                ? Stream.empty()
                : anyOf(probes.onRail(bad.src().rail())
                        .flatMap(partner ->
                                Stream.of(new Transfer(partner, bad.dst()), new Transfer(bad.src(), partner)))
                        .filter(transfer ->
                                transfer.src().rank() != transfer.dst().rank()
                                        && crosses(transfer, cable)
                                        && !alike.stream().allMatch(other -> crosses(transfer, other))));
    }

    private boolean crosses(Transfer transfer, Suspicion cable) {
        int[] links = layout.links(cable.accused().part(), cable.accused().direction());
        return Arrays.stream(layout.path(transfer))
                .anyMatch(crossed -> Arrays.stream(links).anyMatch(link -> link == crossed));
    }

    /** With partners drawn afresh, and in each direction by turns. */
    private Stream<Transfer> over(Suspicion suspicion, Probes probes) {
        Accused accused = suspicion.accused();
        List<Transfer> bad = suspicion.bad().stream()
                .map(vote -> vote.row().transfer())
                .distinct()
                .toList();
        Direction direction = accused.direction() != Direction.BOTH
                ? accused.direction()
                : turns % 2 == 0 ? Direction.SEND : Direction.RECEIVE;
        if (accused.part() instanceof Part.Pair) {
            return anyOf(bad.stream());
        }
        if (!accused.part().isOnOneNode() && !(accused.part() instanceof Part.Link)) {
            return IntStream.range(0, MOST_TRANSFERS_OF_A_PART)
                    .boxed()
                    .flatMap(_ -> anyOf(
                            suspicion.votes().stream().map(vote -> vote.row().transfer())));
        }
        // With fixed routes, all that comes to a NIC from other leaves may take one cable.
        Reach reach = turns / 2 % 2 == 0 && layout.map().leaves().isKnown() ? Reach.SAME_LEAF : Reach.SAME_RAIL;
        return Arrays.stream(layout.links(accused.part(), direction))
                .boxed()
                .flatMap(link -> Stream.concat(
                                anyOf((layout.isOfANic(link)
                                                ? probes.over(link, reach)
                                                        .filter(transfer ->
                                                                !layout.map().hasRoutes()
                                                                        || layout.route(transfer) != null)
                                                : layout.candidatesOver(link).stream())
                                        .filter(transfer -> !transfer.equals(bad.getFirst()))),
                                anyOf(bad.stream()
                                        .filter(transfer -> Arrays.stream(layout.path(transfer))
                                                .anyMatch(crossed -> crossed == link))))
                        .limit(1));
    }

    private Stream<Transfer> anyOf(Stream<Transfer> transfers) {
        List<Transfer> choices =
                transfers.limit(MOST_CHOICES).filter(intermittence::counts).toList();
        return choices.isEmpty() ? Stream.empty() : Stream.of(choices.get(random.nextInt(choices.size())));
    }
}

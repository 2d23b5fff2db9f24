package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.judge.Vote;
import linkproof.locate.Fault.Accused;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;

/**
 * Locates the faults that come and go, from every attempt of a stage and not only the latest of each row. The part that
 * fits the bad votes best is taken, and then the next for those that are left.
 */
public final class Intermittence {
    /** A part that spoils 30% of its transfers gets through so many once in 200 times. */
    public static final int CLEAN_STEPS_TO_CLEAR = 15;

    public static final double SHARE_THAT_FAILS = 0.2;

    private static final int SPELLS_TO_ACCUSE = 3;
    /** Against noise, for each link that noise could have picked. */
    private static final double ODDS_TO_ACCUSE = 100;
    /** With so many steps and so large a share, more would not change the severity. */
    private static final int STEPS_TO_BE_SURE = 24;

    private static final double SHARE_TO_BE_SURE = 0.28;

    /** A part that the budget left with fewer steps, and fewer bad votes than this, only warns. */
    private static final int BAD_TO_BE_SURE = 6;
    /** In logarithms of the odds: a part that fits nearly as well is watched too, and one that fits closely is listed. */
    private static final double NEARLY = 8;

    private static final double CLOSELY = 2.5;

    private final Layout layout;
    private final VoteTable table;
    private final double oddsToAccuse;

    /** A part, and those that fit its bad votes nearly as well. */
    public record LikeliestPart(Suspicion best, List<Suspicion> rivals) {
        public Accused accused() {
            return best.accused();
        }

        /** The parts among which the evidence cannot choose, the likeliest first. */
        public List<Accused> candidates() {
            return Stream.concat(Stream.of(best), rivals.stream().filter(rival -> rival.fit() > best.fit() - CLOSELY))
                    .map(Suspicion::accused)
                    .toList();
        }

        public boolean isCorrupt() {
            return best.bad().stream().anyMatch(vote -> vote.attempt().status() == Status.CORRUPT);
        }

        public boolean fails() {
            boolean hasAShare = best.steps() >= STEPS_TO_BE_SURE || best.bad().size() >= BAD_TO_BE_SURE;
            return (best.spells() >= SPELLS_TO_ACCUSE && hasAShare && best.share() >= SHARE_THAT_FAILS) || isCorrupt();
        }
    }

    private record PartFit(Accused accused, double fit) {}

    public Intermittence(StageAnalysis analysis) {
        layout = analysis.layout();
        table = new VoteTable(analysis);
        oddsToAccuse = Math.log(ODDS_TO_ACCUSE * Math.max(1, layout.linkCount()));
    }

    /** Adds what is new in the rows of the stage's watch. */
    public Intermittence watched(List<Result> rows) {
        table.addWatched(rows);
        return this;
    }

    /** Whether a transfer's result would count, which it does not over a part that is known to be bad. */
    public boolean counts(Transfer transfer) {
        return table.counts(transfer);
    }

    public List<LikeliestPart> accused() {
        return suspects().stream().filter(this::isAccused).toList();
    }

    /** Those that more transfers could clear, accuse or tell apart, the likeliest first. */
    public List<LikeliestPart> open() {
        return suspects().stream()
                .filter(this::isOpen)
                .sorted(Comparator.comparingDouble(suspect -> -suspect.best.logOdds()))
                .toList();
    }

    public boolean isAccused(LikeliestPart suspect) {
        return isAccused(suspect.best);
    }

    private boolean isAccused(Suspicion part) {
        return (part.spells() >= SPELLS_TO_ACCUSE && part.logOdds() >= oddsToAccuse)
                || part.logOddsOfALongSpell() >= oddsToAccuse;
    }

    private boolean isOpen(LikeliestPart suspect) {
        Suspicion best = suspect.best;
        return !isAccused(suspect)
                || (suspect.fails() && !best.isConfirmed())
                || !suspect.rivals.isEmpty()
                || best.steps() < STEPS_TO_BE_SURE
                || best.share() < SHARE_TO_BE_SURE;
    }

    /** It gives up its bad votes, so that their other parts are watched too. */
    private boolean isCleared(Suspicion suspicion) {
        return !isAccused(suspicion)
                && suspicion.cleanStepsWatched() >= CLEAN_STEPS_TO_CLEAR * Math.clamp(suspicion.spells(), 1, 2);
    }

    /** A fit only falls as others take votes, or nearly, so a bid that is still true at the head of the queue is the best. */
    private List<LikeliestPart> suspects() {
        Map<Accused, List<Vote>> votes = new LinkedHashMap<>();
        table.bad().stream().flatMap(this::candidates).forEach(accused -> votes.computeIfAbsent(accused, table::over));
        Set<Vote> taken = Collections.newSetFromMap(new IdentityHashMap<>());
        Function<Accused, Suspicion> weigh =
                accused -> new Suspicion(accused, votes.getOrDefault(accused, List.of()), taken, table, layout);
        PriorityQueue<PartFit> bids = new PriorityQueue<>(Comparator.comparingDouble(bid -> -bid.fit));
        for (Accused accused : List.copyOf(votes.keySet())) {
            Suspicion first = weigh.apply(accused);
            if (!isWorthABid(first)) {
                votes.remove(accused);
            } else {
                bids.add(new PartFit(accused, first.fit()));
            }
        }
        List<LikeliestPart> suspects = new ArrayList<>();
        while (!bids.isEmpty()) {
            PartFit bid = bids.remove();
            Suspicion best = weigh.apply(bid.accused);
            if (!best.bad().isEmpty() && best.fit() < bid.fit) {
                bids.add(new PartFit(bid.accused, best.fit()));
            } else if (!best.bad().isEmpty() && !isCleared(best) && !best.isLopsided(layout)) {
                suspects.add(new LikeliestPart(best, best.hasRecurred() ? rivals(best, weigh) : List.of()));
                taken.addAll(isAccused(suspects.getLast()) ? best.votes() : best.bad());
            }
        }
        return suspects;
    }

    /** Weighing a shared part again takes long, and the smaller parts of its bad votes are watched anyway. */
    private boolean isWorthABid(Suspicion first) {
        Part part = first.accused().part();
        return !first.bad().isEmpty()
                && !isCleared(first)
                && (part.isOnOneNode() || part.size() <= 0 || first.fit() >= 0);
    }

    private List<Suspicion> rivals(Suspicion best, Function<Accused, Suspicion> weigh) {
        Set<Part> seen = new HashSet<>(Set.of(best.accused().part()));
        return Stream.of(best.bad().getFirst(), best.bad().getLast())
                .flatMap(this::candidates)
                .distinct()
                .map(weigh)
                .filter(rival ->
                        !rival.bad().isEmpty() && !rival.isLopsided(layout) && rival.fit() > best.fit() - NEARLY)
                .sorted(Comparator.comparingDouble(rival -> -rival.fit()))
                .filter(rival -> seen.add(rival.accused().part()))
                .toList();
    }

    /** What spoils all transfers at once cannot be told from noise. */
    private Stream<Accused> candidates(Vote vote) {
        Transfer transfer = vote.row().transfer();
        return Stream.concat(
                Stream.of(new Accused(new Part.Pair(transfer), Direction.BOTH)),
                Arrays.stream(layout.path(transfer))
                        .boxed()
                        .flatMap(link -> layout.partsWith(link).stream()
                                .filter(part ->
                                        !part.equals(new Part.Fabric(Part.ANY)) && !(part instanceof Part.Spine))
                                .flatMap(part -> (part instanceof Part.Fabric || part instanceof Part.Switch
                                                ? Stream.of(Direction.BOTH)
                                                : Stream.of(Layout.direction(link), Direction.BOTH))
                                        .map(direction -> new Accused(part, direction)))));
    }
}

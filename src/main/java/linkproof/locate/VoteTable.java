package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.judge.Symptom;
import linkproof.judge.Vote;
import linkproof.locate.Fault.Accused;
import linkproof.result.Result;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;

/** The votes of a stage's attempts by the links that they crossed, without those that a steady fault accounts for. */
final class VoteTable {
    /** Of a stage with more, only the votes over the worst links are kept. */
    private static final int MOST_KEPT = 400_000;

    /** Bad votes among some. */
    static final class VoteCount {
        long bad;
        long all;

        void add(Vote vote) {
            bad += vote.bad() ? 1 : 0;
            all++;
        }
    }

    private final StageAnalysis analysis;
    private final Layout layout;
    private final BitSet steadyLinks = new BitSet();
    private final Set<Transfer> steadyPairs = new HashSet<>();
    private final Map<Integer, List<Vote>> byLink = new HashMap<>();
    private final List<Vote> bad = new ArrayList<>();
    private final Map<Long, VoteCount> byStep = new HashMap<>();
    private final VoteCount alone = new VoteCount();
    private final VoteCount crowded = new VoteCount();
    private final Map<Transfer, Integer> attemptsTaken = new HashMap<>();

    VoteTable(StageAnalysis analysis) {
        this.analysis = analysis;
        layout = analysis.layout();
        if (analysis.rows().stream()
                .noneMatch(row -> mayBeBad(row)
                        && Vote.of(row, analysis.references(), false).anyMatch(Vote::bad))) {
            return;
        }
        analysis.faults().stream().filter(this::isSteady).forEach(this::setAside);
        Stream.of(Symptom.SLOW, Symptom.UNREACHABLE)
                .flatMap(symptom -> analysis.explanation(symptom).unexplained().stream())
                .filter(row -> row.lossy()
                        || (row.retested()
                                && analysis.row(row.transfer())
                                        .filter(this::hasBeenGood)
                                        .isEmpty()))
                .forEach(row -> steadyPairs.add(row.transfer().unordered()));
        IntPredicate kept = analysis.rows().size() > MOST_KEPT ? worstLinks()::get : _ -> true;
        analysis.rows().forEach(row -> votes(row, false).forEach(vote -> add(vote, kept)));
    }

    private boolean mayBeBad(Result row) {
        return !row.attempts().isEmpty()
                || !analysis.passes(row)
                || row.outcome().conditions().stallSeconds() > 0;
    }

    /** A NIC, node or cable that has been good as well may only have been unlucky in its retests. */
    private boolean isSteady(Fault fault) {
        boolean small = fault.part().isOnOneNode() || fault.part() instanceof Part.Link;
        if (analysis.busy().has(fault)
                || analysis.foreseen(fault).isPresent()
                || fault.rows().stream().anyMatch(row -> row.lossy() || row.culprit() != null)) {
            return true;
        }
        LinkCounts counts = analysis.counts(fault.symptom());
        return fault.rows().stream()
                        .flatMap(row -> analysis.row(row.transfer()).stream())
                        .noneMatch(this::hasBeenGood)
                && (!small
                        || fault.isPartial()
                        || Arrays.stream(layout.links(fault.part(), fault.direction()))
                                .allMatch(link -> counts.goodRowsOver(link) == 0
                                        || counts.hasMarginalRows(link)
                                        || layout.isCut(link)));
    }

    private boolean hasBeenGood(Result row) {
        return Vote.of(row, analysis.references(), false).anyMatch(vote -> !vote.bad());
    }

    private void setAside(Fault fault) {
        fault.rows().forEach(row -> steadyPairs.add(row.transfer().unordered()));
        fault.candidates()
                .flatMapToInt(accused -> Arrays.stream(layout.links(
                        accused.part(), fault.symptom() == Symptom.UNREACHABLE ? Direction.BOTH : accused.direction())))
                .forEach(steadyLinks::set);
    }

    /** Whether a transfer could say something of a fault that is not known yet. */
    boolean counts(Transfer transfer) {
        return layout.inService(transfer)
                && !analysis.wiring().crossesAGap(transfer)
                && !analysis.wiring().isCutByMiswiring(transfer)
                && !analysis.known().isDead(transfer)
                && !analysis.known().has(Symptom.SLOW, transfer)
                && !analysis.explanation(Symptom.UNREACHABLE).mayCrossAFault(transfer)
                && (steadyPairs.isEmpty() || !steadyPairs.contains(transfer.unordered()))
                && (steadyLinks.isEmpty()
                        || Arrays.stream(layout.roundTrip(transfer))
                                .noneMatch(link -> steadyLinks.get(link) && isOnItsWay(transfer, link)));
    }

    /** Only a dead cable stops the transfers whose acknowledgements cross it. */
    private boolean isOnItsWay(Transfer transfer, int link) {
        return analysis.explanation(Symptom.UNREACHABLE).accuses(link)
                || Arrays.stream(layout.path(transfer)).anyMatch(crossed -> crossed == link);
    }

    /** A probe across rails may fail or be slow by design. */
    private Stream<Vote> votes(Result row, boolean watched) {
        return counts(row.transfer()) && (watched || !row.probe() || !layout.crossesRails(row.transfer()))
                ? Vote.of(row, analysis.references(), watched)
                : Stream.empty();
    }

    private BitSet worstLinks() {
        VoteCount[] counts = new VoteCount[layout.linkCount()];
        Arrays.setAll(counts, _ -> new VoteCount());
        analysis.rows()
                .forEach(row -> votes(row, false)
                        .forEach(vote ->
                                Arrays.stream(layout.path(row.transfer())).forEach(link -> counts[link].add(vote))));
        BitSet worst = new BitSet();
        long room = MOST_KEPT;
        for (int link : IntStream.range(0, counts.length)
                .filter(link -> counts[link].bad > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(link -> (double) -counts[link].bad / counts[link].all))
                .toList()) {
            worst.set(link, counts[link].all <= room);
            room -= worst.get(link) ? counts[link].all : 0;
        }
        return worst;
    }

    /** Takes in those attempts of the watch that it does not have yet. */
    void addWatched(List<Result> rows) {
        for (Result row : rows) {
            int taken = Objects.requireNonNullElse(
                    attemptsTaken.put(row.transfer(), row.history().size()), 0);
            if (taken < row.history().size()) {
                votes(row.withHistory(row.history().subList(taken, row.history().size())), true)
                        .forEach(vote -> add(vote, _ -> true));
            }
        }
    }

    private void add(Vote vote, IntPredicate kept) {
        (vote.crowded() ? crowded : alone).add(vote);
        byStep.computeIfAbsent(vote.step(), _ -> new VoteCount()).add(vote);
        int[] path = layout.path(vote.row().transfer());
        if (Arrays.stream(path).anyMatch(kept)) {
            Arrays.stream(path)
                    .forEach(link ->
                            byLink.computeIfAbsent(link, _ -> new ArrayList<>()).add(vote));
            if (vote.bad()) {
                bad.add(vote);
            }
        }
    }

    List<Vote> bad() {
        return bad;
    }

    /** In the order of their steps. */
    List<Vote> over(Accused accused) {
        Set<Vote> votes = Collections.newSetFromMap(new IdentityHashMap<>());
        return Arrays.stream(layout.links(accused.part(), accused.direction()))
                .boxed()
                .flatMap(link -> byLink.getOrDefault(link, List.of()).stream())
                .filter(vote -> !(accused.part() instanceof Part.Pair(Transfer between))
                        || between.equals(vote.row().transfer().unordered()))
                .filter(votes::add)
                .sorted(Comparator.comparingLong(Vote::step))
                .toList();
    }

    VoteCount inStep(long step) {
        return Objects.requireNonNull(byStep.get(step));
    }

    VoteCount among(boolean crowds) {
        return crowds ? crowded : alone;
    }
}

package linkproof.diagnosis;

import static linkproof.record.Direction.BOTH;
import static linkproof.record.Direction.RECEIVE;
import static linkproof.record.Direction.SEND;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.diagnosis.Fault.Accused;
import linkproof.record.Direction;
import linkproof.record.Result;

/**
 * Explains the bad rows of one symptom with few parts. A part is a candidate in a direction if nearly all of its links
 * in that direction are suspect. The candidate that explains the most rows is taken first; afterwards each is traded
 * for the smallest part that explains the rows that depend on it.
 */
final class Cover {
    private final Layout layout;
    private final Tally tally;
    private final Symptom symptom;
    private final Map<Part, Optional<Candidate>> candidates = new LinkedHashMap<>();
    private final int[] timesExplained;
    private final List<Fault> faults = new ArrayList<>();
    private final BitSet accusedLinks = new BitSet();

    /** The rows are positions in the tally's bad rows, in order. */
    private record Candidate(Accused accused, List<Integer> rows) {
        int size() {
            return accused.part().size();
        }

        boolean explains(List<Integer> wanted) {
            return wanted.stream().allMatch(row -> Collections.binarySearch(rows, row) >= 0);
        }
    }

    private record Bid(Candidate candidate, long gain) {}

    Cover(Layout layout, Tally tally, Symptom symptom) {
        this.layout = layout;
        this.tally = tally;
        this.symptom = symptom;
        timesExplained = new int[tally.badRows().size()];
        tally.linksWithBadRows().stream()
                .filter(tally::isSuspect)
                .flatMap(link -> layout.partsWith(link).stream())
                .forEach(part -> candidates.computeIfAbsent(part, this::candidate));
        List<Candidate> narrowed = new ArrayList<>();
        chooseGreedily().forEach(chosen -> narrow(chosen).ifPresent(narrowed::add));
        narrowed.forEach(this::accuse);
    }

    private Optional<Candidate> candidate(Part part) {
        boolean sending = isSuspect(part, SEND);
        boolean receiving = isSuspect(part, RECEIVE);
        if (!sending && !receiving) {
            return Optional.empty();
        }
        return Optional.of(candidate(part, sending && receiving ? BOTH : sending ? SEND : RECEIVE));
    }

    private Candidate candidate(Part part, Direction direction) {
        List<Integer> rows = suspectLinks(part, direction)
                .boxed()
                .flatMap(link -> tally.badRowsOver(link).stream())
                .sorted()
                .distinct()
                .toList();
        return new Candidate(new Accused(part, direction), rows);
    }

    private boolean isSuspect(Part part, Direction direction) {
        int[] links = layout.links(part, direction);
        long suspect = Arrays.stream(links).filter(tally::isSuspect).count();
        return suspect > 0 && Tally.isNearlyAll(suspect, links.length - suspect);
    }

    private IntStream suspectLinks(Part part, Direction direction) {
        return Arrays.stream(layout.links(part, direction)).filter(tally::isSuspect);
    }

    /** A gain only falls as others are taken, so a bid that is still true at the head of the queue is the best. */
    private List<Candidate> chooseGreedily() {
        PriorityQueue<Bid> bids = new PriorityQueue<>(Comparator.comparingLong((Bid bid) -> -bid.gain())
                .thenComparingInt(bid -> bid.candidate().size()));
        candidates.values().stream()
                .flatMap(Optional::stream)
                .forEach(candidate ->
                        bids.add(new Bid(candidate, candidate.rows().size())));
        List<Candidate> chosen = new ArrayList<>();
        while (!bids.isEmpty()) {
            Bid bid = bids.remove();
            long gain = rowsExplained(bid.candidate(), 0).size();
            if (gain > 0 && gain == bid.gain()) {
                chosen.add(bid.candidate());
                count(bid.candidate(), 1);
            } else if (gain > 0) {
                bids.add(new Bid(bid.candidate(), gain));
            }
        }
        return chosen;
    }

    private Optional<Candidate> narrow(Candidate chosen) {
        List<Integer> needed = rowsExplained(chosen, 1);
        count(chosen, -1);
        if (needed.isEmpty()) {
            return Optional.empty();
        }
        Candidate smallest = explainers(needed).findFirst().orElse(chosen);
        count(smallest, 1);
        return Optional.of(smallest);
    }

    private void accuse(Candidate chosen) {
        List<Integer> needed = rowsExplained(chosen, 1);
        if (needed.isEmpty()) {
            count(chosen, -1);
            return;
        }
        Part part = chosen.accused().part();
        List<Accused> rivals = explainers(needed)
                .map(Candidate::accused)
                .filter(rival -> !rival.part().equals(part))
                .toList();
        faults.add(new Fault(
                symptom,
                chosen.accused(),
                needed.stream().map(tally.badRows()::get).toList(),
                rivals));
        suspectLinks(part, chosen.accused().direction()).forEach(accusedLinks::set);
    }

    /** The candidates that explain all of some rows, smallest first. */
    private Stream<Candidate> explainers(List<Integer> rows) {
        return Arrays.stream(layout.path(tally.badRows().get(rows.getFirst()).transfer()))
                .boxed()
                .flatMap(link -> layout.partsWith(link).stream())
                .distinct()
                .flatMap(part -> candidates.getOrDefault(part, Optional.empty()).stream())
                .filter(candidate -> candidate.explains(rows))
                .map(candidate -> inOneDirection(candidate, rows))
                .sorted(Comparator.comparingInt(Candidate::size));
    }

    /** A direction that other faults hide is not accused. On a rail, either alone would do, so both are. */
    private Candidate inOneDirection(Candidate candidate, List<Integer> rows) {
        List<Candidate> enough = Stream.of(SEND, RECEIVE)
                .filter(_ -> candidate.accused().direction() == BOTH)
                .map(direction -> candidate(candidate.accused().part(), direction))
                .filter(oneWay -> oneWay.explains(rows))
                .toList();
        return enough.size() == 1 ? enough.getFirst() : candidate;
    }

    private List<Integer> rowsExplained(Candidate candidate, int times) {
        return candidate.rows().stream()
                .filter(row -> timesExplained[row] == times)
                .toList();
    }

    private void count(Candidate candidate, int change) {
        candidate.rows().forEach(row -> timesExplained[row] += change);
    }

    List<Fault> faults() {
        return faults;
    }

    boolean accuses(int link) {
        return accusedLinks.get(link);
    }

    /** Bad rows between parts that work with others. A probe across rails is never held against its pair. */
    List<Result> unexplained() {
        return IntStream.range(0, timesExplained.length)
                .filter(row -> timesExplained[row] == 0)
                .mapToObj(tally.badRows()::get)
                .filter(row -> !(row.probe() && Yardstick.acrossRails(row) && symptom != Symptom.CORRUPT))
                .toList();
    }
}

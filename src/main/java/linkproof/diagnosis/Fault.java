package linkproof.diagnosis;

import java.util.List;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.result.Result;

/**
 * A part that explains bad rows.
 *
 * @param rows the bad rows that no other fault explains
 * @param rivals other parts, none smaller, each of which would explain those rows as well
 * @param partRivals parts that explain some of them, in another explanation of all the evidence that is just as short
 */
record Fault(Symptom symptom, Accused accused, List<Result> rows, List<Accused> rivals, List<Accused> partRivals) {
    /** A part, in one direction or both. */
    record Accused(Part part, Direction direction) {}

    Part part() {
        return accused.part();
    }

    Direction direction() {
        return accused.direction();
    }

    /** The accused, and every part that might be at fault in its place. */
    Stream<Accused> candidates() {
        return Stream.of(List.of(accused), rivals, partRivals).flatMap(List::stream);
    }

    /** Whether a part of the same sort fits the evidence just as well. */
    boolean isUndecided() {
        return rivals.stream().anyMatch(rival -> rival.part().size() == part().size());
    }

    /** Whether all the evidence is one pair of NICs, which may as well be at fault as a pair. */
    boolean restsOnOnePair() {
        Result first = rows.getFirst();
        return rows.stream()
                .allMatch(row -> Symptom.telling(row).culprit() == null
                        && (row.transfer().equals(first.transfer())
                                || row.transfer().equals(first.transfer().reversed())));
    }
}

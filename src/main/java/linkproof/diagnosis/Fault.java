package linkproof.diagnosis;

import java.util.List;
import linkproof.record.Direction;
import linkproof.record.Result;

/**
 * A part that explains bad rows.
 *
 * @param rows the bad rows that no other fault explains
 * @param rivals other parts, none smaller, each of which would explain those rows as well
 */
record Fault(Symptom symptom, Accused accused, List<Result> rows, List<Accused> rivals) {
    /** A part, in one direction or both. */
    record Accused(Part part, Direction direction) {}

    Part part() {
        return accused.part();
    }

    Direction direction() {
        return accused.direction();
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

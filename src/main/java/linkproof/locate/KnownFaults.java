package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.Direction;
import linkproof.judge.Symptom;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.schedule.Transfer;

/**
 * What earlier stages have found. A later stage does not wait for a dead part again, nor explain a fault a second time
 * from fewer rows.
 */
public final class KnownFaults {
    public static final KnownFaults NONE = new KnownFaults(List.of(), List.of());

    /** The parts that may cause a symptom, in both directions since answers cross them too, and the pairs that have it. */
    private record Known(Symptom symptom, Layout layout, BitSet links, Set<Transfer> pairs) {
        boolean affects(Transfer transfer) {
            return pairs.contains(transfer.unordered())
                    || Arrays.stream(layout.path(transfer)).anyMatch(links::get);
        }
    }

    private final List<Known> known;
    private final List<Wiring> wirings;

    private KnownFaults(List<Known> known, List<Wiring> wirings) {
        this.known = known;
        this.wirings = wirings;
    }

    /** These, and what a stage of one size has shown. */
    public KnownFaults after(Stage stage, Evidence evidence) {
        return with(ExaminedStage.of(evidence, stage, this).analysis());
    }

    public KnownFaults with(StageAnalysis analysis) {
        List<Known> more = new ArrayList<>(known);
        for (Symptom symptom : Symptom.values()) {
            Explanation cover = analysis.explanation(symptom);
            BitSet links = new BitSet();
            cover.faults().stream()
                    .flatMap(Fault::candidates)
                    .flatMapToInt(accused -> Arrays.stream(analysis.layout().links(accused.part(), Direction.BOTH)))
                    .forEach(links::set);
            Set<Transfer> pairs = cover.unexplained().stream()
                    .map(row -> row.transfer().unordered())
                    .collect(Collectors.toSet());
            if (!links.isEmpty() || !pairs.isEmpty()) {
                more.add(new Known(symptom, analysis.layout(), links, pairs));
            }
        }
        List<Wiring> faultyWirings = new ArrayList<>(wirings);
        if (!analysis.wiring().gaps().isEmpty() || !analysis.wiring().miswired().isEmpty()) {
            faultyWirings.add(analysis.wiring());
        }
        return new KnownFaults(more, faultyWirings);
    }

    /** The attempt to record in place of a transfer that is known to deliver nothing. */
    public Optional<Attempt> skip(Transfer transfer, long step) {
        return isDead(transfer)
                ? Optional.of(Attempt.failed(
                        step, Status.SKIPPED, null, "not tried: earlier transfers over this path delivered nothing"))
                : Optional.empty();
    }

    boolean isEmpty() {
        return known.isEmpty() && wirings.isEmpty();
    }

    public boolean isDead(Transfer transfer) {
        return !isEmpty()
                && (has(Symptom.UNREACHABLE, transfer)
                        || wirings.stream()
                                .anyMatch(wiring -> wiring.crossesAGap(transfer) || wiring.isCutByMiswiring(transfer)));
    }

    boolean has(Symptom symptom, Transfer transfer) {
        return known.stream().anyMatch(fault -> fault.symptom() == symptom && fault.affects(transfer));
    }

    /** Whether a row says nothing new. The figure of one that crosses a slow part does not, whatever it is. */
    boolean accountFor(Result row) {

        return switch (Symptom.telling(row).status()) {
            case OK, SLOW -> has(Symptom.SLOW, row.transfer());
            case UNREACHABLE, SKIPPED -> isDead(row.transfer());
            case CORRUPT -> has(Symptom.CORRUPT, row.transfer());
            case WRONG_PATH -> has(Symptom.WRONG_PATH, row.transfer());
            case LOST -> false;
        };
    }
}

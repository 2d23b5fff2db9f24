package linkproof.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.judge.Symptom;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;

/**
 * What earlier stages have found. A later stage does not wait for a dead part again, nor explain a fault a second time
 * from fewer rows.
 */
public final class KnownFaults {
    public static final KnownFaults NONE = new KnownFaults(List.of(), List.of());

    /** The parts that may cause a symptom, in both directions since answers cross them too, and the pairs that have it. Parts that spoil only some transfers do not {@code always}. */
    private record KnownFault(Symptom symptom, Layout layout, BitSet links, Set<Transfer> pairs, boolean always) {
        boolean affects(Transfer transfer) {
            return pairs.contains(transfer.unordered())
                    || Arrays.stream(layout.roundTrip(transfer)).anyMatch(links::get);
        }
    }

    private final List<KnownFault> known;
    private final List<Wiring> wirings;

    private KnownFaults(List<KnownFault> known, List<Wiring> wirings) {
        this.known = known;
        this.wirings = wirings;
    }

    /** These, and what a stage of one size has shown. */
    public KnownFaults after(Stage stage, Evidence evidence) {
        return with(ExaminedStage.of(evidence, stage, this));
    }

    /** A part that fails now and then may be slow or deliver nothing in any later stage. Only a stage that was watched has one. */
    public KnownFaults with(ExaminedStage examined) {
        Layout layout = examined.analysis().layout();
        BitSet links = new BitSet();
        Set<Transfer> pairs = new HashSet<>();
        examined.watched().stream()
                .limit(1)
                .flatMap(_ -> examined.intermittence().stream())
                .flatMap(found -> found.accused().stream())
                .filter(Intermittence.LikeliestPart::fails)
                .flatMap(suspect -> suspect.candidates().stream())
                .forEach(accused -> {
                    if (accused.part() instanceof Part.Pair(Transfer between)) {
                        pairs.add(between);
                    } else {
                        Arrays.stream(layout.links(accused.part(), Direction.BOTH))
                                .forEach(links::set);
                    }
                });
        KnownFaults steady = with(examined.analysis());
        List<KnownFault> more = new ArrayList<>(steady.known);
        Stream.of(Symptom.SLOW, Symptom.UNREACHABLE)
                .filter(_ -> !links.isEmpty() || !pairs.isEmpty())
                .forEach(symptom -> more.add(new KnownFault(symptom, layout, links, pairs, false)));
        return new KnownFaults(more, steady.wirings);
    }

    KnownFaults with(StageAnalysis analysis) {
        List<KnownFault> more = new ArrayList<>(known);
        for (Symptom symptom : Symptom.values()) {
            Stream.of(true, false)
                    .map(always -> known(analysis, symptom, always))
                    .filter(fault -> !fault.links.isEmpty() || !fault.pairs.isEmpty())
                    .forEach(more::add);
        }
        List<Wiring> faultyWirings = new ArrayList<>(wirings);
        if (!analysis.wiring().gaps().isEmpty() || !analysis.wiring().miswired().isEmpty()) {
            faultyWirings.add(analysis.wiring());
        }
        return new KnownFaults(more, faultyWirings);
    }

    private static KnownFault known(StageAnalysis analysis, Symptom symptom, boolean always) {
        Explanation cover = analysis.explanation(symptom);
        BitSet links = new BitSet();
        cover.faults().stream()
                .filter(fault -> fault.isPartial() != always && !analysis.busy().has(fault))
                .flatMap(Fault::candidates)
                .flatMapToInt(accused -> Arrays.stream(analysis.layout().links(accused.part(), Direction.BOTH)))
                .forEach(links::set);
        if (!always
                && (symptom == Symptom.UNREACHABLE
                        || !analysis.layout().map().routes().onEveryPath())) {
            // A later transfer may meet a bad cable by a route that is not known.
            cover.faults().stream()
                    .filter(Fault::isOfCables)
                    .map(fault -> new Part.Spine(
                            fault.rows().getFirst().transfer().src().rail()))
                    .distinct()
                    .forEach(spine -> Arrays.stream(analysis.layout().links(spine, Direction.BOTH))
                            .forEach(links::set));
        }
        Set<Transfer> pairs = Stream.concat(
                        cover.unexplained().stream(),
                        cover.faults().stream().filter(Fault::isPartial).flatMap(fault -> fault.rows().stream()))
                .filter(_ -> always)
                .map(row -> row.transfer().unordered())
                .collect(Collectors.toSet());
        return new KnownFault(symptom, analysis.layout(), links, pairs, always);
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
                && (known.stream()
                                .anyMatch(fault ->
                                        fault.symptom == Symptom.UNREACHABLE && fault.always && fault.affects(transfer))
                        || wirings.stream()
                                .anyMatch(wiring -> wiring.crossesAGap(transfer) || wiring.isCutByMiswiring(transfer)));
    }

    public boolean has(Symptom symptom, Transfer transfer) {
        return known.stream().anyMatch(fault -> fault.symptom() == symptom && fault.affects(transfer));
    }

    /** Whether a row says nothing new. The figure of one that crosses a slow part does not, whatever it is. */
    boolean accountFor(Result row) {

        return switch (Symptom.telling(row).status()) {
            case OK, SLOW -> has(Symptom.SLOW, row.transfer());
            case UNREACHABLE, SKIPPED -> isDead(row.transfer()) || has(Symptom.UNREACHABLE, row.transfer());
            case CORRUPT -> has(Symptom.CORRUPT, row.transfer());
            case WRONG_PATH -> has(Symptom.WRONG_PATH, row.transfer());
            case LOST -> false;
        };
    }
}

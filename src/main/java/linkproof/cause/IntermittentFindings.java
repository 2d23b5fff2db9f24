package linkproof.cause;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.fabric.Direction;
import linkproof.fabric.Port;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.judge.Observation;
import linkproof.judge.References;
import linkproof.judge.Symptom;
import linkproof.judge.Vote;
import linkproof.locate.ExaminedStage;
import linkproof.locate.Fault;
import linkproof.locate.Fault.Accused;
import linkproof.locate.Intermittence;
import linkproof.locate.Intermittence.LikeliestPart;
import linkproof.locate.StageAnalysis;
import linkproof.locate.Suspicion;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.schedule.Transfer;

/** Findings for the parts that are bad only at times. One that fails accounts for the rows that it left bad. */
final class IntermittentFindings {
    /** With fewer good transfers in the watch, a part that has broken stays a steady fault. */
    private static final int GOOD_TO_WAVER = 2;

    private final StageAnalysis analysis;
    private final Layout layout;
    private final Rows watched;
    private final List<LikeliestPart> accused;
    private final BitSet failingLinks = new BitSet();
    private final Set<Part> failing = new HashSet<>();

    IntermittentFindings(ExaminedStage examined) {
        analysis = examined.analysis();
        layout = analysis.layout();
        watched = examined.watched();
        accused = examined.intermittence().map(Intermittence::accused).orElse(List.of()).stream()
                .filter(suspect -> !isSteady(suspect))
                .toList();
        for (LikeliestPart suspect :
                accused.stream().filter(LikeliestPart::fails).toList()) {
            // While it is dead, it stops acknowledgements too.
            boolean dies = count(suspect.best().bad(), Status.UNREACHABLE) > 0;
            for (Accused one : suspect.candidates()) {
                failing.add(one.part());
                if (!(one.part() instanceof Part.Pair)) {
                    Arrays.stream(layout.links(one.part(), dies ? Direction.BOTH : one.direction()))
                            .forEach(failingLinks::set);
                }
            }
        }
    }

    private boolean isSteady(LikeliestPart suspect) {
        Part part = suspect.accused().part();
        return suspect.best().votes().stream()
                                .filter(vote -> vote.watched() && !vote.bad())
                                .count()
                        < GOOD_TO_WAVER
                && (analysis.faults().stream()
                                .flatMap(Fault::candidates)
                                .anyMatch(other -> other.part().equals(part))
                        || (part instanceof Part.Pair && suspect.isCorrupt()));
    }

    boolean accountsFor(Observation row) {
        return row.culprit() == null
                && !row.lossy()
                && crossesOne(row.transfer())
                && (row.status() != Status.CORRUPT || accused.stream().anyMatch(LikeliestPart::isCorrupt));
    }

    private boolean crossesOne(Transfer transfer) {
        return failing.contains(new Part.Pair(transfer))
                || Arrays.stream(layout.path(transfer)).anyMatch(failingLinks::get);
    }

    /** With each pair that was corrupt only in the watch. */
    List<Finding> findings() {
        return Stream.concat(
                        accused.stream().map(this::finding),
                        watched.stream()
                                .filter(row -> Symptom.telling(row).status() == Status.CORRUPT
                                        && !(crossesOne(row.transfer())
                                                && accused.stream().anyMatch(LikeliestPart::isCorrupt)))
                                .filter(row -> analysis.row(row.transfer())
                                        .filter(planned ->
                                                Symptom.telling(planned).status() == Status.CORRUPT)
                                        .isEmpty())
                                .map(row -> {
                                    List<Vote> votes = Vote.of(row, analysis.references(), true)
                                            .toList();
                                    return Finding.of(Kind.PAIR, Symptom.CORRUPT.toString())
                                            .pair(row.src(), row.dst())
                                            .showing(figures(
                                                    new Part.Pair(row.transfer()),
                                                    votes.stream()
                                                            .filter(Vote::bad)
                                                            .toList(),
                                                    votes.size(),
                                                    1,
                                                    false));
                                }))
                .toList();
    }

    private Finding finding(LikeliestPart suspect) {
        List<Accused> candidates = suspect.candidates();
        Accused smallest = candidates.stream()
                .filter(one -> !(one.part() instanceof Part.Pair))
                .findFirst()
                .orElse(suspect.accused());
        Part part = smallest.part();
        boolean mayBeACable = suspect.fails() && !suspect.best().isConfirmed();
        boolean undecided = mayBeACable || candidates.size() > 1;
        FindingDraft draft = Finding.of(
                mayBeACable ? Kind.LINK : PartNames.kind(part),
                suspect.isCorrupt() ? Symptom.CORRUPT.toString() : "intermittent");
        if (undecided) {
            Suspects suspects = new Suspects(layout);
            candidates.forEach(suspects::add);
            suspects.listIn(draft);
        } else {
            new PartNames(layout).name(smallest, draft);
            if (part instanceof Part.OneNic(Port port)) {
                layout.cable(port).ifPresent(cable -> draft.atSwitch(cable.switchName(), cable.port()));
            }
        }
        Suspicion best = suspect.best();
        return (suspect.fails() ? draft : draft.warning())
                .showing(figures(part, best.bad(), best.votes().size(), Math.max(1, best.spells()), undecided));
    }

    private Figures figures(Part part, List<Vote> bad, int transfers, int spells, boolean undecided) {
        References references = analysis.references();
        List<Vote> slow = bad.stream()
                .filter(vote -> references.isSlow(vote.row(), vote.attempt()))
                .toList();
        Vote median = slow.isEmpty() ? null : Median.by(slow, vote -> References.speed(vote.attempt()));
        return new Figures.Intermittent(
                undecided ? null : new PartNames(layout).place(part),
                bad.size(),
                transfers,
                spells,
                median == null ? null : references.compared(median.row(), median.attempt()),
                bad.stream()
                        .mapToDouble(vote -> vote.attempt().conditions().stallSeconds())
                        .max()
                        .orElse(0),
                count(bad, Status.UNREACHABLE),
                count(bad, Status.CORRUPT));
    }

    private static long count(List<Vote> votes, Status status) {
        return votes.stream().filter(vote -> vote.attempt().status() == status).count();
    }
}

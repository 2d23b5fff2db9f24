package linkproof.locate;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.fabric.Direction;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.judge.Observation;
import linkproof.judge.References;
import linkproof.judge.References.Shortfall;
import linkproof.judge.RowJudgement;
import linkproof.judge.Symptom;
import linkproof.preset.Stage;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.route.Layout;
import linkproof.route.Part;
import linkproof.route.RouteDoubt;
import linkproof.schedule.Pattern;
import linkproof.schedule.Transfer;

/** What the rows of one stage show. Findings and retests both start from here, so they cannot disagree. */
public final class StageAnalysis {
    private final Stage stage;
    private final Layout layout;
    private final Rows rows;
    private final Rows accountedFor;
    private final Function<Transfer, Optional<Result>> finder;
    private final KnownFaults known;
    private final References references;
    private final Wiring wiring;
    private final Evidence evidence;
    private final boolean fullSpeedAcrossRails;
    private final Locator locator;
    private final Rows.Selection deferred;
    private final Rows.Selection disturbed;
    private final Rows collided;
    private final List<Fault> faults;
    private final BusyParts busy;
    private long plannedAcrossGaps;

    StageAnalysis(
            Stage stage,
            Rows allRows,
            Function<Transfer, Optional<Result>> finder,
            Evidence evidence,
            Layout asPlanned,
            KnownFaults known) {
        this.stage = stage;
        this.evidence = evidence;
        this.known = known;
        this.finder = finder;
        accountedFor = known.isEmpty() ? Rows.NONE : allRows.where(known::accountFor);
        rows = accountedFor.isEmpty() ? allRows : allRows.where(row -> !known.accountFor(row));
        deferred = rows.selection();
        disturbed = rows.selection();
        wiring = new Wiring(asPlanned, rows);
        layout = asPlanned.recabled(wiring.miswired());
        references = new References(layout, stage, allRows);
        fullSpeedAcrossRails = rows.stream()
                .anyMatch(row -> layout.crossesRails(row.transfer()) && passes(row) && references.deficit(row) <= 1);
        locator = new Locator(layout);
        for (int position = 0; position < rows.size(); position++) {
            weigh(rows.get(position), position);
        }
        collided = disturbed.rows().where(row -> !crossesASuspect(row.transfer()));
        disturbed
                .rows()
                .where(row -> crossesASuspect(row.transfer()))
                .forEach(row -> locator.add(references.observe(row)));
        faults = locator.faults();
        busy = new BusyParts(
                layout,
                references,
                faults.stream().filter(fault -> foreseen(fault).isEmpty()).toList(),
                finder);
    }

    /** Passes a row on to the locator, without any trouble that is known to have another cause than its links. */
    private void weigh(Result row, int position) {
        Observation seen = references.observe(row);
        Transfer transfer = seen.transfer();
        boolean excused = switch (seen.status()) {
            case OK, CORRUPT -> false;
            case SLOW -> !layout.inService(transfer) || (!fullSpeedAcrossRails && isProbeAcrossRails(row));
            case WRONG_PATH -> !layout.inService(transfer);
            case UNREACHABLE, LOST, SKIPPED -> !layout.inService(transfer) || isExcusedFailure(row, position);
        };
        if (seen.status() != Status.OK && isLeftToTheLinkStage(row)) {
            return;
        }
        if (!excused && !seen.disturbed()) {
            locator.add(seen);
        } else if (seen.status() == Status.SLOW) {
            // It has delivered, whatever its speed is worth.
            locator.add(Observation.of(row, Status.OK, Double.MAX_VALUE));
            if (!excused) {
                disturbed.add(position);
            }
        }
    }

    private boolean isExcusedFailure(Result row, int position) {
        Transfer transfer = row.transfer();
        if (wiring.crossesAGap(transfer)) {
            plannedAcrossGaps += row.probe() ? 0 : 1;
            return true;
        }
        if (wiring.isCutByMiswiring(transfer)) {
            return true;
        }
        if (row.status() != Status.UNREACHABLE) {
            deferred.add(position);
        }
        return isProbeAcrossRails(row) && !wiring.railsReachEachOther(transfer);
    }

    /** A probe of several paths may have met a bad cable on any of them, and a stage of one path follows. */
    private boolean isLeftToTheLinkStage(Result row) {
        return row.probe()
                && Symptom.telling(row).status() != Status.CORRUPT
                && stage.pattern() == Pattern.PARTNERS
                && layout.crossesLeaves(row.transfer())
                && layout.map().doubt().equals(Optional.of(RouteDoubt.DoubtReason.SEVERAL_PATHS.doubt()));
    }

    private boolean crossesASuspect(Transfer transfer) {
        return Arrays.stream(layout.path(transfer)).anyMatch(counts(Symptom.SLOW)::isSuspect);
    }

    /** The low rows that may have shared a link, and all of whose parts have done better. */
    public Rows collided() {
        return collided;
    }

    /** The row with each of its attempts judged, where that changes any. */
    Optional<Result> rejudged(Result row) {
        RowJudgement judgement = new RowJudgement(references);
        boolean onlyBusy = busy.isCrossedBy(row.transfer()) && references.isSlow(row, row.outcome());
        if (!(onlyBusy || references.isDisturbed(row, row.outcome())) || !layout.inService(row.transfer())) {
            return judgement.of(row);
        }
        Observation seen = references.observe(row);
        boolean explained = known.has(Symptom.SLOW, row.transfer()) || crossesASuspect(row.transfer());
        return onlyBusy || seen.status() == Status.OK || (seen.disturbed() && !explained)
                ? judgement.excused(row)
                : judgement.of(row);
    }

    public BusyParts busy() {
        return busy;
    }

    /** The directions in which a fault has been seen only in rows that may have shared a link. Until there are none, it accuses nothing. */
    public List<Direction> seenOnlyInCrowds(Fault fault) {
        if (foreseen(fault).isPresent() || fault.rows().stream().noneMatch(Observation::disturbed)) {
            return List.of();
        }
        return Stream.of(Direction.SEND, Direction.RECEIVE)
                .filter(direction -> {
                    List<Observation> over = rowsOver(fault, direction);
                    return !over.isEmpty() && over.stream().allMatch(Observation::disturbed);
                })
                .toList();
    }

    /** Those of a fault's rows that cross its part in one direction. */
    public List<Observation> rowsOver(Fault fault, Direction direction) {
        BitSet links = new BitSet();
        Arrays.stream(layout.links(fault.part(), direction))
                .filter(_ -> fault.direction() == Direction.BOTH || fault.direction() == direction)
                .forEach(links::set);
        return fault.rows().stream()
                .filter(row -> Arrays.stream(layout.path(row.transfer())).anyMatch(links::get))
                .toList();
    }

    /** Such a probe may fail or be slow by design. */
    private boolean isProbeAcrossRails(Result row) {
        return row.probe() && layout.crossesRails(row.transfer());
    }

    public boolean passes(Result row) {
        return References.isMeasured(row.outcome())
                && !references.isSlow(row, row.outcome())
                && !references.loss().isLossy(row);
    }

    /** Until a pair across rails has run at full speed, a slow probe across rails says nothing. */
    public boolean isFullSpeedAcrossRails() {
        return fullSpeedAcrossRails;
    }

    public Stage stage() {
        return stage;
    }

    public Layout layout() {
        return layout;
    }

    public Rows rows() {
        return rows;
    }

    /** The transfer's row, if it is among {@link #rows}. */
    public Optional<Result> row(Transfer transfer) {
        return finder.apply(transfer).filter(row -> !known.accountFor(row));
    }

    /** The other rows of the stage, which only show what an earlier stage has found. */
    Rows accountedFor() {
        return accountedFor;
    }

    /** Either way, since a transfer needs both. */
    public Optional<Figures.PacketLimit> packetLimit(Transfer transfer) {
        return Optional.ofNullable(evidence.packetLimits()
                .getOrDefault(transfer, evidence.packetLimits().get(transfer.reversed())));
    }

    public KnownFaults known() {
        return known;
    }

    public References references() {
        return references;
    }

    public Wiring wiring() {
        return wiring;
    }

    public LinkCounts counts(Symptom symptom) {
        return locator.counts(symptom);
    }

    public Explanation explanation(Symptom symptom) {
        return locator.explanation(symptom);
    }

    public List<Fault> faults() {
        return faults;
    }

    /** Pairs across rails may all be slow because one rail is, which is then no second finding. */
    public Optional<Shortfall> shortfall() {
        return references.shortfalls().stream()
                .filter(shortfall -> !shortfall.acrossRails()
                        || explanation(Symptom.SLOW).faults().isEmpty())
                .max(Comparator.comparing((Shortfall shortfall) -> !shortfall.acrossRails())
                        .thenComparingInt(Shortfall::rows));
    }

    public long plannedAcrossGaps() {
        return plannedAcrossGaps;
    }

    /** Rows between NICs in service that were not tried. */
    public Rows deferred() {
        return deferred.rows();
    }

    /** Planned rows that were not tried, and that no dead part excuses. */
    public Rows owed() {
        return deferred()
                .where(row -> !row.probe() && !explanation(Symptom.UNREACHABLE).accusesALinkOf(row.transfer()));
    }

    /**
     * Whether a fault stands without the retests that a stage ends with: it was seen at an end, or with two partners that
     * work with others, and if it may be noise, once more.
     */
    public boolean isConfirmed(Fault fault) {
        LinkCounts counts = counts(fault.symptom());
        BitSet accused = new BitSet();
        Arrays.stream(layout.links(fault.part(), Direction.BOTH)).forEach(accused::set);
        List<Observation> witnesses = fault.rows().stream()
                .filter(row -> Arrays.stream(counts.path(row.transfer()))
                        .allMatch(link -> accused.get(link) || !counts.isSuspect(link)))
                .toList();
        return foreseen(fault).isPresent()
                || fault.rows().stream().anyMatch(row -> row.culprit() != null)
                || (!fault.isUndecided()
                        && witnesses.stream()
                                        .map(row -> row.transfer().unordered())
                                        .distinct()
                                        .limit(2)
                                        .count()
                                == 2
                        && (fault.symptom() != Symptom.SLOW
                                || witnesses.stream().anyMatch(Observation::retested)));
    }

    /** The failure that the inventory showed on a slow NIC, such as a narrow PCIe link. */
    public Optional<Finding> foreseen(Fault fault) {
        if (fault.symptom() != Symptom.SLOW || !(fault.part() instanceof Part.OneNic)) {
            return Optional.empty();
        }
        return evidence.preflight().stream()
                .filter(finding -> finding.severity() == Severity.FAIL
                        && (finding.kind() == Finding.Kind.PREFLIGHT
                                || finding.cause().equals("bond"))
                        && Objects.equals(finding.rank(), fault.part().rank())
                        && Objects.equals(finding.rail(), fault.part().rail()))
                .findFirst();
    }
}

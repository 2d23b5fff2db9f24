package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import linkproof.compact.Positions;
import linkproof.compact.Views;
import linkproof.diagnosis.Yardstick.Shortfall;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Status;
import linkproof.schedule.Transfer;

/** What the rows of one stage show. Findings and retests both start from here, so they cannot disagree. */
final class Analysis {
    private final Stage stage;
    private final Layout layout;
    private final List<Result> rows;
    private final List<Result> accountedFor;
    private final Function<Transfer, Optional<Result>> finder;
    private final KnownFaults known;
    private final Yardstick yardstick;
    private final Wiring wiring;
    private final List<Finding> preflight;
    private final boolean fullSpeedAcrossRails;
    private final Map<Symptom, Tally> tallies = new EnumMap<>(Symptom.class);
    private final Map<Symptom, Cover> covers = new EnumMap<>(Symptom.class);
    private final Positions deferred = new Positions();
    private final List<Fault> faults = new ArrayList<>();
    private long plannedAcrossGaps;

    Analysis(
            Stage stage,
            List<Result> allRows,
            Function<Transfer, Optional<Result>> finder,
            List<Finding> preflight,
            Layout asPlanned,
            KnownFaults known) {
        this.stage = stage;
        this.preflight = preflight;
        this.known = known;
        this.finder = finder;
        accountedFor = known.isEmpty() ? List.of() : Views.where(allRows, known::accountFor);
        rows = accountedFor.isEmpty() ? allRows : Views.where(allRows, row -> !known.accountFor(row));
        wiring = new Wiring(asPlanned, rows);
        layout = asPlanned.recabled(wiring.miswired());
        yardstick = new Yardstick(layout, stage, allRows);
        fullSpeedAcrossRails = rows.stream()
                .anyMatch(row -> layout.crossesRails(row.transfer()) && passes(row) && yardstick.deficit(row) <= 1);
        for (Symptom symptom : Symptom.values()) {
            tallies.put(symptom, new Tally(layout, rows));
        }
        for (int position = 0; position < rows.size(); position++) {
            weigh(rows.get(position), position);
        }
        tallies.forEach((symptom, tally) -> {
            Cover cover = new Cover(layout, tally, symptom);
            covers.put(symptom, cover);
            faults.addAll(symptom == Symptom.SLOW ? Outliers.addTo(cover.faults(), layout, tally) : cover.faults());
        });
    }

    private void weigh(Result row, int position) {
        Attempt attempt = Symptom.telling(row);
        Transfer transfer = row.transfer();
        int[] path = layout.path(transfer);
        if (Symptom.delivered(attempt)) {
            tally(Symptom.UNREACHABLE).addGood(row, path, 0);
            tally(Symptom.WRONG_PATH).addGood(row, path, 0);
        }
        if (attempt.status() == Status.CORRUPT) {
            tally(Symptom.CORRUPT).addBad(row, position, path, 0);
        } else if (Yardstick.isMeasured(attempt)) {
            tally(Symptom.CORRUPT).addGood(row, path, 0);
            weighSpeed(row, position, path);
        } else if (layout.inService(transfer)) {
            weighFailure(row, position, path);
        }
    }

    private void weighSpeed(Result row, int position, int[] path) {
        double deficit = yardstick.deficit(row);
        if (passes(row)) {
            if (deficit <= 1) {
                tally(Symptom.SLOW).addGood(row, path, deficit);
            }
        } else if (layout.inService(row.transfer()) && (fullSpeedAcrossRails || !isProbeAcrossRails(row))) {
            tally(Symptom.SLOW).addBad(row, position, path, deficit);
        }
    }

    private void weighFailure(Result row, int position, int[] path) {
        Transfer transfer = row.transfer();
        if (row.status() == Status.WRONG_PATH) {
            tally(Symptom.WRONG_PATH).addBad(row, position, path, 0);
        } else if (wiring.crossesAGap(transfer)) {
            plannedAcrossGaps += row.probe() ? 0 : 1;
        } else if (!wiring.isCutByMiswiring(transfer)) {
            if (row.status() != Status.UNREACHABLE) {
                deferred.add(position);
            } else if (!isProbeAcrossRails(row) || wiring.railsReachEachOther(transfer)) {
                tally(Symptom.UNREACHABLE).addBad(row, position, path, 0);
            }
        }
    }

    /** Such a probe may fail or be slow by design. */
    private boolean isProbeAcrossRails(Result row) {
        return row.probe() && layout.crossesRails(row.transfer());
    }

    boolean passes(Result row) {
        return Yardstick.isMeasured(row.outcome()) && !yardstick.isSlow(row, row.outcome());
    }

    /** Until a pair across rails has run at full speed, a slow probe across rails says nothing. */
    boolean isFullSpeedAcrossRails() {
        return fullSpeedAcrossRails;
    }

    Stage stage() {
        return stage;
    }

    Layout layout() {
        return layout;
    }

    List<Result> rows() {
        return rows;
    }

    /** The transfer's row, if it is among {@link #rows}. */
    Optional<Result> row(Transfer transfer) {
        return finder.apply(transfer).filter(row -> !known.accountFor(row));
    }

    /** The other rows of the stage, which only show what an earlier stage has found. */
    List<Result> accountedFor() {
        return accountedFor;
    }

    KnownFaults known() {
        return known;
    }

    Yardstick yardstick() {
        return yardstick;
    }

    Wiring wiring() {
        return wiring;
    }

    Tally tally(Symptom symptom) {
        return Objects.requireNonNull(tallies.get(symptom));
    }

    Cover cover(Symptom symptom) {
        return Objects.requireNonNull(covers.get(symptom));
    }

    List<Fault> faults() {
        return faults;
    }

    /** Pairs across rails may all be slow because one rail is, which is then no second finding. */
    Optional<Shortfall> shortfall() {
        return yardstick.shortfalls().stream()
                .filter(shortfall ->
                        !shortfall.acrossRails() || cover(Symptom.SLOW).faults().isEmpty())
                .max(Comparator.comparing((Shortfall shortfall) -> !shortfall.acrossRails())
                        .thenComparingInt(Shortfall::rows));
    }

    long plannedAcrossGaps() {
        return plannedAcrossGaps;
    }

    /** Rows between NICs in service that were not tried. */
    List<Result> deferred() {
        return deferred.in(rows);
    }

    /** Planned rows that were not tried, and that no dead part excuses. */
    List<Result> owed() {
        return Views.where(
                deferred(),
                row -> !row.probe()
                        && Arrays.stream(layout.path(row.transfer())).noneMatch(cover(Symptom.UNREACHABLE)::accuses));
    }

    /** The failure that the inventory showed on a slow NIC, such as a narrow PCIe link. */
    Optional<Finding> foreseen(Fault fault) {
        if (fault.symptom() != Symptom.SLOW || fault.part().scope() != Part.Scope.NIC) {
            return Optional.empty();
        }
        return preflight.stream()
                .filter(finding -> finding.severity() == Severity.FAIL
                        && (finding.kind() == Finding.Kind.PREFLIGHT
                                || finding.cause().equals("bond"))
                        && Objects.equals(finding.rank(), fault.part().rank())
                        && Objects.equals(finding.rail(), fault.part().rail()))
                .findFirst();
    }
}

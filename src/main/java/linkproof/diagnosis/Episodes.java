package linkproof.diagnosis;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.diagnosis.Spell.Trouble;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.preset.Keys;
import linkproof.preset.Stage;
import linkproof.result.Interval;
import linkproof.result.Result;
import linkproof.schedule.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong when, in a stage that runs for a set time. Each flow is held to its own first intervals. The state is
 * bounded for each part, however long the stage runs.
 */
public final class Episodes {
    private static final int INTERVALS_OF_A_BASELINE = 3;

    /** A link that fell and rose again within an interval cost it at least this much. */
    private static final double WORTH_A_LOOK = 0.95;

    private final int rails;
    private final double tolerance;
    private final Duration usualLength;
    private final Map<Transfer, List<Double>> firstSpeeds = new HashMap<>();
    private final Map<Sufferer, Chronicle> chronicles = new LinkedHashMap<>();
    private @Nullable Instant began;

    public Episodes(Stage stage, List<Node> nodes) {
        rails = nodes.getFirst().nics().size();
        tolerance = Load.isProcessorBound(stage, nodes)
                ? 0
                : stage.settings().find(Keys.TOLERANCE).orElse(0.0);
        usualLength = stage.settings().get(Keys.DURATION).multipliedBy(3).dividedBy(2);
    }

    /** Whether an interval is out of the ordinary, so that the links' own counts of falls are worth reading. */
    public boolean suggestALinkFell(List<Result> rows, Duration took) {
        Sharing sharing = sharing(rows);
        return took.compareTo(usualLength) > 0
                || sharing.flows().size() < rows.size()
                || sharing.flows().stream()
                        .anyMatch(flow -> share(flow, sharing).orElse(0.0) < WORTH_A_LOOK);
    }

    /** Takes in an interval, with the NICs whose links were down at some time in it. */
    public void observe(Interval interval, List<Result> rows, Set<End> fallen) {
        began = began == null ? interval.started() : began;
        Sharing sharing = sharing(rows);
        Map<Result, Spell> troubled = new LinkedHashMap<>();
        rows.forEach(row -> spell(row, interval, sharing).ifPresent(spell -> troubled.put(row, spell)));
        Blame blame = new Blame(rows, troubled.keySet(), fallen, rails);
        Map<Sufferer, Spell> spells = new LinkedHashMap<>();
        fallen.forEach(nic -> spells.put(blame.widened(nic), Spell.of(Trouble.LINK_DOWN, interval, 0, true)));
        troubled.forEach((row, spell) -> spells.merge(blame.sufferer(row), spell, Spell::alongside));

        Set<Sufferer> tried = new HashSet<>();
        if (!chronicles.isEmpty()) {
            rows.forEach(row -> tried.addAll(Sufferer.all(row)));
        }
        chronicles.forEach((sufferer, chronicle) -> {
            if (!spells.containsKey(sufferer) && tried.contains(sufferer)) {
                chronicle.recover();
            }
        });
        spells.forEach((sufferer, spell) ->
                chronicles.computeIfAbsent(sufferer, Chronicle::new).add(spell));
        sharing.flows().forEach(flow -> remember(flow, sharing.speed(flow)));
    }

    /** The findings, with the times of what they name, and with findings for the episodes that none of them names. */
    List<Finding> addTo(List<Finding> findings) {
        return began == null ? findings : Chronicle.addAll(chronicles.values(), findings, began);
    }

    private Optional<Spell> spell(Result row, Interval interval, Sharing sharing) {
        boolean hadWorked = firstSpeeds.containsKey(row.transfer());
        return switch (row.status()) {
            case OK, SLOW ->
                share(row.transfer(), sharing)
                        .filter(share -> tolerance > 0 && share < 1 - tolerance)
                        .map(share -> Spell.of(Trouble.SLOW, interval, share, true));
            case UNREACHABLE, SKIPPED -> Optional.of(Spell.of(Trouble.UNREACHABLE, interval, 0, hadWorked));
            case WRONG_PATH -> Optional.of(Spell.of(Trouble.WRONG_PATH, interval, 0, hadWorked));
            case CORRUPT -> Optional.of(Spell.of(Trouble.CORRUPT, interval, 0, true));
            case LOST -> Optional.of(Spell.of(Trouble.LOST, interval, 0, hadWorked));
        };
    }

    /** A flow's speed as a share of the median of its first ones, once there are enough of those. */
    private Optional<Double> share(Transfer flow, Sharing sharing) {
        List<Double> first = firstSpeeds.getOrDefault(flow, List.of());
        return first.size() < INTERVALS_OF_A_BASELINE
                ? Optional.empty()
                : Optional.of(sharing.speed(flow) / first.get(INTERVALS_OF_A_BASELINE / 2));
    }

    private void remember(Transfer flow, double speed) {
        List<Double> first = firstSpeeds.computeIfAbsent(flow, _ -> new ArrayList<>(INTERVALS_OF_A_BASELINE));
        if (first.size() < INTERVALS_OF_A_BASELINE) {
            first.add(speed);
            first.sort(null);
        }
    }

    private static Sharing sharing(List<Result> rows) {
        return new Sharing(rows.stream()
                .filter(row -> Yardstick.isMeasured(row.outcome()))
                .collect(Collectors.toMap(Result::transfer, row -> Yardstick.speed(row.outcome()))));
    }
}

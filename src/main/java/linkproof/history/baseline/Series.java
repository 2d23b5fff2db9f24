package linkproof.history.baseline;

import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import linkproof.fabric.Direction;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Setting;
import linkproof.preset.Trait.InSeriesKey;
import linkproof.record.Trend;
import linkproof.record.Trend.Point;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.units.ByteSize;
import org.jspecify.annotations.Nullable;

/**
 * Figures that can be compared from run to run: those of one stage and message size, under the same settings.
 *
 * @param settings the others that change a figure, as in {@code pairs=rail paths=4}
 */
public record Series(
        String stage,
        String pattern,
        Quantity measure,
        Operation op,
        Transport transport,
        long messageBytes,
        String settings) {
    static Series of(Header header, StagePlan stage, Result row) {
        Quantity measure = Measure.of(stage) == Measure.LATENCY ? Quantity.LATENCY_NS : Quantity.BYTES_PER_SECOND;
        Map<String, String> inForce = new HashMap<>(header.settings());
        inForce.putAll(stage.settings());
        // The shipped table is left out, or a release that changed it would orphan every baseline.
        stage.tuning().stream()
                .filter(tuned -> tuned.table() != null && tuned.messageBytes() == row.messageBytes())
                .forEach(tuned -> {
                    inForce.put(Keys.WINDOW.key(), Integer.toString(tuned.window()));
                    inForce.put(Keys.FLUSH_EVERY.key(), Integer.toString(tuned.flushEvery()));
                    inForce.put(Keys.PATHS.key(), Integer.toString(tuned.paths()));
                });
        return new Series(
                stage.name(), stage.pattern(), measure, row.op(), row.transport(), row.messageBytes(), key(inForce));
    }

    /** Made of the text, as stored keys are: a value that only another release knows must still tell series apart. */
    private static String key(Map<String, String> inForce) {
        Map<Integer, String> byPlace = new TreeMap<>();
        for (Setting<?> setting : Keys.all()) {
            String text = inForce.getOrDefault(setting.key(), "").strip().toLowerCase(Locale.ROOT);
            setting.trait(InSeriesKey.class)
                    .filter(trait -> inForce.containsKey(setting.key())
                            && !trait.sameAsUnset().contains(text))
                    .ifPresent(trait -> byPlace.put(trait.place(), setting.key() + "=" + text));
        }
        return String.join(" ", byPlace.values());
    }

    /** A run looks each of its figures up several times, and two fields tell nearly all series apart. */
    @Override
    public int hashCode() {
        return stage.hashCode() + Long.hashCode(messageBytes);
    }

    @Override
    public boolean equals(Object other) {
        return this == other || (other instanceof Series series && fields().equals(series.fields()));
    }

    private List<Object> fields() {
        return List.of(stage, pattern, measure, op, transport, messageBytes, settings);
    }

    /** Whether its flows run together and compete. */
    public boolean isLoaded() {
        return settings.contains("measure=load");
    }

    /** The share of each of many senders to one receiver tells how many nodes took part, and nothing of its NIC. */
    boolean judges(Direction direction) {
        return !pattern.equals(direction == Direction.SEND ? "incast" : "outcast");
    }

    /** Of series that differ only in their message size, as in a sweep, the one with the largest. */
    public static Collection<Series> largestOfEach(Collection<Series> all) {
        return all.stream()
                .collect(toMap(
                        one -> List.of(one.stage, one.pattern, one.measure, one.op, one.transport, one.settings),
                        one -> one,
                        BinaryOperator.maxBy(Comparator.comparingLong(Series::messageBytes)),
                        LinkedHashMap::new))
                .values();
    }

    public Trend trend(
            @Nullable NicName nic, @Nullable Direction direction, @Nullable Long baseline, List<Point> points) {
        return new Trend(
                stage,
                measure.toString(),
                nic == null ? null : nic.host(),
                nic == null ? null : nic.nic(),
                direction,
                baseline == null ? null : baseline.doubleValue(),
                points);
    }

    /** As it reads in a sentence: {@code bandwidth (1M writes)}. */
    public String title() {
        String size = new ByteSize(messageBytes).toString();
        return stage + " (" + size + (size.matches("\\d+") ? "-byte " : " ") + op + "s)";
    }
}

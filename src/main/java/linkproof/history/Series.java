package linkproof.history;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import linkproof.fabric.Direction;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.record.Trend;
import linkproof.record.Trend.Point;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Result;
import linkproof.units.ByteSize;
import org.jspecify.annotations.Nullable;

/**
 * RunFigures that can be compared from run to run: those of one stage and message size, under the same settings.
 *
 * @param settings the others that change a figure, as in {@code pairs=rail paths=4}
 */
record Series(
        String stage,
        String pattern,
        Quantity measure,
        Operation op,
        Transport transport,
        long messageBytes,
        String settings) {
    /** A list of those that count, so that a setting added by a later release does not orphan every baseline. */
    private static final List<String> SHAPING = List.of(
            "measure",
            "pairs",
            "same-node",
            "parallel",
            "nics-at-once",
            "bidirectional",
            "paths",
            "window",
            "flush-every",
            "iterations",
            "memory",
            "src-memory",
            "dst-memory",
            "gid-index",
            "traffic-class",
            "service-level");

    private static final Set<String> SAME_AS_UNSET = Set.of(
            "measure=bandwidth",
            "measure=latency",
            "same-node=false",
            "parallel=false",
            "bidirectional=false",
            "paths=1",
            "memory=host");

    static Series of(Header header, StagePlan stage, Result row) {
        Quantity measure = "latency".equalsIgnoreCase(stage.settings().get("measure"))
                ? Quantity.LATENCY_NS
                : Quantity.BYTES_PER_SECOND;
        Map<String, String> inForce = new HashMap<>(header.settings());
        inForce.putAll(stage.settings());
        // The shipped table is left out, or a release that changed it would orphan every baseline.
        stage.tuning().stream()
                .filter(tuned -> tuned.table() != null && tuned.messageBytes() == row.messageBytes())
                .forEach(tuned -> {
                    inForce.put("window", Integer.toString(tuned.window()));
                    inForce.put("flush-every", Integer.toString(tuned.flushEvery()));
                    inForce.put("paths", Integer.toString(tuned.paths()));
                });
        String settings = SHAPING.stream()
                .filter(inForce::containsKey)
                .map(key -> key + "=" + inForce.getOrDefault(key, "").strip().toLowerCase(Locale.ROOT))
                .filter(setting -> !SAME_AS_UNSET.contains(setting))
                .collect(joining(" "));
        return new Series(
                stage.name(), stage.pattern(), measure, row.op(), row.transport(), row.messageBytes(), settings);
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
    boolean isLoaded() {
        return settings.contains("measure=load");
    }

    /** The share of each of many senders to one receiver tells how many nodes took part, and nothing of its NIC. */
    boolean judges(Direction direction) {
        return !pattern.equals(direction == Direction.SEND ? "incast" : "outcast");
    }

    /** Of series that differ only in their message size, as in a sweep, the one with the largest. */
    static Collection<Series> largestOfEach(Collection<Series> all) {
        return all.stream()
                .collect(toMap(
                        one -> List.of(one.stage, one.pattern, one.measure, one.op, one.transport, one.settings),
                        one -> one,
                        BinaryOperator.maxBy(Comparator.comparingLong(Series::messageBytes)),
                        LinkedHashMap::new))
                .values();
    }

    Trend trend(@Nullable NicName nic, @Nullable Direction direction, @Nullable Long baseline, List<Point> points) {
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
    String title() {
        String size = new ByteSize(messageBytes).toString();
        return stage + " (" + size + (size.matches("\\d+") ? "-byte " : " ") + op + "s)";
    }
}

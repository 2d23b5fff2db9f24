package linkproof.judge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import linkproof.Median;
import linkproof.fabric.End;
import linkproof.fabric.Transport;
import linkproof.finding.FindingText;
import linkproof.finding.Speed;
import linkproof.preflight.Ceilings;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Result;
import linkproof.result.Rows;
import linkproof.result.Status;
import linkproof.result.TransferOutcome.Delivered;
import linkproof.result.TransferOutcome.Latency;
import linkproof.route.Layout;
import linkproof.units.Bandwidth;

/** What the rows of one stage should read: a reference for each set of comparable pairs, and the user's minimum. */
public final class References {
    private static final double LEAST_SHARE_OF_PORT_RATE = 0.8;
    private static final double LEAST_SHARE_OVER_TCP = 0.5;

    /** One TCP connection is bound by a CPU, and any server's carries this much. */
    private static final double MOST_BITS_PER_SECOND_OWED_OVER_TCP = 5e9;

    private static final int ROWS_THAT_SHOW_THE_LENGTH = 1000;

    private static final long SMALLEST_SATURATING_MESSAGE = 1 << 20;

    /** The fastest one row in this many may be freaks; all but one in this many may be slow. */
    private static final int ROWS_PER_FREAK = 12;

    /** Among so few rows, a single fast one is believed if it repeats. */
    private static final int TOO_FEW_TO_OUTVOTE = 4;

    private final Layout layout;
    private final long[] ceilings;
    private final double tolerance;
    private final SpeedScale scale;
    private final boolean unasked;
    private final boolean tooShort;
    private final Map<Peers, Double> byPeers = new HashMap<>();
    private final List<Shortfall> shortfalls = new ArrayList<>();
    private final List<Result> loneWitnesses = new ArrayList<>();
    private boolean portRateJudged;

    /** Rows that should read alike. The rate is the lower {@link Ceilings ceiling} of the two ends, or 0 where it says nothing. */
    private record Peers(long messageBytes, long rateBitsPerSecond, boolean acrossRails) {}

    /** Comparable rows whose reference itself is too far below the rate of their ports. */
    public record Shortfall(Bandwidth median, Bandwidth ceiling, double leastShare, int rows, boolean acrossRails) {}

    public References(Layout layout, Stage stage, Rows rows) {
        this.layout = layout;
        Ceilings limits = new Ceilings(layout.nodes(), !stage.isSerial());
        ceilings = IntStream.range(0, layout.portCount())
                .mapToLong(index -> limits.expected(layout.nodes().get(index / layout.rails()), index % layout.rails()))
                .toArray();
        scale = SpeedScale.of(stage, layout);
        tolerance = scale.tolerance();
        unasked = stage.isJudgedUnasked();
        tooShort = rows.stream()
                        .filter(row -> isMeasured(row.outcome()))
                        .limit(ROWS_THAT_SHOW_THE_LENGTH)
                        .mapToInt(row -> row.outcome().isTooShort() ? 1 : -1)
                        .sum()
                > 0;
        if (tolerance > 0) {
            Map<Peers, DoubleStream.Builder> speeds = new LinkedHashMap<>();
            List<Result> witnesses = rows.where(row -> isMeasured(row.outcome()) && !(row.probe() && acrossRails(row)));
            for (Result row : witnesses) {
                speeds.computeIfAbsent(peers(row), _ -> DoubleStream.builder()).add(speed(row.outcome()));
            }
            speeds.forEach(
                    (peers, readings) -> calibrate(peers, readings.build().toArray(), witnesses));
        }
    }

    private void calibrate(Peers peers, double[] speeds, List<Result> witnesses) {
        Arrays.sort(speeds);
        int believed =
                speeds.length <= TOO_FEW_TO_OUTVOTE ? 1 : Math.max(2, Math.ceilDiv(speeds.length, ROWS_PER_FREAK));
        double nearTheTop = median(speeds, speeds[speeds.length - believed] * (1 - tolerance), Double.MAX_VALUE);
        double reference = median(speeds, nearTheTop * (1 - tolerance), Double.MAX_VALUE);
        Result any = witnesses.getFirst();
        if (!tooShort && shouldFillItsPorts(peers, any)) {
            portRateJudged = true;
            reference = any.transport() == Transport.RDMA ? heldToPortRate(reference, speeds, peers) : reference;
        }
        byPeers.put(peers, reference);
        double least = scale.least(reference);
        if (!tooShort && speeds.length > 1 && speeds[speeds.length - 2] < least) {
            witnesses.stream()
                    .filter(row -> speed(row.outcome()) >= least && peers(row).equals(peers))
                    .forEach(loneWitnesses::add);
        }
    }

    /** A reading near the port's rate is no freak, however rare. Without one, the whole fabric falls short. */
    private double heldToPortRate(double reference, double[] sorted, Peers peers) {
        Bandwidth portRate = Bandwidth.ofBitsPerSecond((double) peers.rateBitsPerSecond());
        double leastShare = unasked ? 1 - tolerance : LEAST_SHARE_OF_PORT_RATE;
        double floor = leastShare * portRate.bytesPerSecond();
        if (reference >= floor) {
            return reference;
        }
        double beyondNoise = reference / (1 - tolerance) / (1 - tolerance);
        double healthy = median(sorted, Math.max(floor, beyondNoise), portRate.bytesPerSecond() / (1 - tolerance));
        if (healthy == 0) {
            shortfalls.add(
                    new Shortfall(new Bandwidth(reference), portRate, leastShare, sorted.length, peers.acrossRails()));
        }
        return Math.max(reference, healthy);
    }

    private static boolean shouldFillItsPorts(Peers peers, Result row) {
        return !(row.transferOutcome() instanceof Latency)
                && peers.rateBitsPerSecond() > 0
                && peers.messageBytes() >= SMALLEST_SATURATING_MESSAGE;
    }

    /** The least that a row over TCP owes its ports, or 0. A limit of the user's stands in its place. */
    private double owedOverTcp(Result row) {
        if (row.transport() != Transport.TCP || !portRateJudged || scale.minimum() > 0) {
            return 0;
        }
        double owed =
                Math.min(LEAST_SHARE_OVER_TCP * peers(row).rateBitsPerSecond(), MOST_BITS_PER_SECOND_OWED_OVER_TCP);
        return owed / Byte.SIZE * (unasked ? (1 - tolerance) / LEAST_SHARE_OVER_TCP : 1);
    }

    /** The median of the values in a range, or 0 where there are none. */
    private static double median(double[] sorted, double least, double most) {
        int from = (int) Arrays.stream(sorted).filter(value -> value < least).count();
        int within = (int) Arrays.stream(sorted)
                .filter(value -> value >= least && value <= most)
                .count();
        return within == 0 ? 0 : Median.of(within, index -> sorted[from + index]);
    }

    private Peers peers(Result row) {
        return peers(row, acrossRails(row));
    }

    private Peers peers(Result row, boolean acrossRails) {
        return new Peers(row.messageBytes(), Math.min(rate(row.src()), rate(row.dst())), acrossRails);
    }

    private long rate(End end) {
        return ceilings[layout.index(end.port())];
    }

    private boolean acrossRails(Result row) {
        return layout.crossesRails(row.transfer());
    }

    public static boolean isMeasured(Attempt attempt) {
        return attempt.outcome() instanceof Delivered;
    }

    /** See {@link SpeedScale}. */
    public static double speed(Attempt measured) {
        return measured.outcome() instanceof Latency latency
                ? 1e9 / Math.max(1, latency.latencyNs().p50())
                : Objects.requireNonNull(measured.bytesPerSecond());
    }

    SpeedScale scale() {
        return scale;
    }

    public boolean judgesSpeed() {
        return hasALimit() && !tooShort;
    }

    /** Whether most rows timed little more than their start-up. */
    public boolean areTooShort() {
        return tooShort;
    }

    /** Whether a limit that someone has set cannot be checked, because the rows are too short. */
    public boolean missesItsLimit() {
        return tooShort && hasALimit() && !unasked;
    }

    private boolean hasALimit() {
        return tolerance > 0 || scale.minimum() > 0;
    }

    public boolean judgedPortRate() {
        return portRateJudged;
    }

    public List<Shortfall> shortfalls() {
        return shortfalls;
    }

    public boolean isAmong(Result row, Shortfall shortfall) {
        Peers peers = peers(row);
        return peers.acrossRails() == shortfall.acrossRails()
                && Bandwidth.ofBitsPerSecond((double) peers.rateBitsPerSecond()).equals(shortfall.ceiling());
    }

    /** Rows on whose word alone all their peers are slow. */
    public List<Result> loneWitnesses() {
        return loneWitnesses;
    }

    /** Probes across rails all touch a suspect, so they make no reference and are held to the one along the rails. */
    double reference(Result row) {
        Double own = acrossRails(row) ? byPeers.get(peers(row, true)) : null;
        return own != null ? own : referenceAlongRails(row);
    }

    private double referenceAlongRails(Result row) {
        return byPeers.getOrDefault(peers(row, false), 0.0);
    }

    public boolean isSlow(Result row, Attempt attempt) {
        return hasALimit()
                && isMeasured(attempt)
                && !attempt.isTooShort()
                && (speed(attempt) < scale.minimum() || isBelowPeers(row, attempt) || isBelowItsPorts(row, attempt));
    }

    /**
     * How many tolerances a row lies below pairs along a rail. A row that passes only because its own peers are slow,
     * across rails or with a slower port at one end, does not show that a NIC can reach its full speed.
     */
    public double deficit(Result row) {
        if (rate(row.src()) != rate(row.dst()) && !isSlow(row, row.outcome())) {
            return Double.MAX_VALUE;
        }
        double reference = referenceAlongRails(row);
        return reference == 0 ? 0 : scale.deficit(speed(row.outcome()), reference);
    }

    /** A slow reading beside what it was held to. */
    public Speed compared(Result row, Attempt attempt) {
        if (isBelowPeers(row, attempt)) {
            return scale.compared(speed(attempt), reference(row), Speed.HeldTo.PEERS);
        }
        return isBelowItsPorts(row, attempt)
                ? scale.compared(speed(attempt), owedOverTcp(row), Speed.HeldTo.PORT)
                : scale.compared(speed(attempt), scale.minimum(), Speed.HeldTo.LIMIT);
    }

    public Observation observe(Result row) {
        Attempt attempt = Symptom.telling(row);
        return isMeasured(attempt)
                ? Observation.of(row, isSlow(row, attempt) ? Status.SLOW : Status.OK, deficit(row))
                : Observation.of(row);
    }

    private boolean isBelowPeers(Result row, Attempt attempt) {
        return speed(attempt) < scale.least(reference(row));
    }

    private boolean isBelowItsPorts(Result row, Attempt attempt) {
        return speed(attempt) < owedOverTcp(row);
    }

    /** The row with each of its attempts judged, where that changes any. */
    public Optional<Result> rejudged(Result row) {
        if (row.history().stream().allMatch(attempt -> isSlow(row, attempt) == (attempt.status() == Status.SLOW))) {
            return Optional.empty();
        }
        return Optional.of(row.withHistory(
                row.history().stream().map(attempt -> judged(row, attempt)).toList()));
    }

    private Attempt judged(Result row, Attempt attempt) {
        if (isSlow(row, attempt)) {
            return attempt.judged(Status.SLOW, FindingText.ofRow(compared(row, attempt)));
        }
        return attempt.status() == Status.SLOW ? attempt.judged(Status.OK, null) : attempt;
    }
}

package linkproof.judge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import linkproof.Median;
import linkproof.fabric.End;
import linkproof.fabric.Transport;
import linkproof.finding.Speed;
import linkproof.preflight.Ceilings;
import linkproof.preset.Measure;
import linkproof.preset.Stage;
import linkproof.result.Attempt;
import linkproof.result.Header;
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

    /** Readings that shared no link, and so many of them, are believed over any number that may have. */
    public static final int UNDISTURBED_TO_BELIEVE = 3;

    /** In tolerances: a lossy row is no borderline case, whatever its speed. */
    private static final double DEFICIT_OF_LOSS = 2;

    private static final double PLAINLY_BELOW = 0.95;

    private final Layout layout;
    private final LossReferences loss;
    private final boolean onOnePath;
    private final long[] ceilings;
    private final double tolerance;
    private final SpeedScale scale;
    private final boolean unasked;
    private final boolean tooShort;
    private final Map<Peers, Double> byPeers = new HashMap<>();
    private final List<Shortfall> shortfalls = new ArrayList<>();
    private final List<Result> loneWitnesses = new ArrayList<>();
    private boolean portRateJudged;
    private long undisturbed;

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
        onOnePath = stage.name().endsWith(Header.StagePlan.LINKS);
        loss = new LossReferences(layout, tolerance > 0 && !tooShort && stage.measure() == Measure.BANDWIDTH);
        if (tolerance > 0) {
            Map<Peers, DoubleStream.Builder> speeds = new LinkedHashMap<>();
            Map<Peers, DoubleStream.Builder> retestedAlone = new HashMap<>();
            List<Result> witnesses = rows.where(row -> isMeasured(row.outcome()) && !(row.probe() && acrossRails(row)));
            for (Result row : witnesses) {
                speeds.computeIfAbsent(peers(row), _ -> DoubleStream.builder()).add(speed(row.outcome()));
                loss.addPeer(row);
                if (!row.outcome().mayShareLinks()) {
                    undisturbed++;
                    if (row.history().getFirst().mayShareLinks()) {
                        retestedAlone
                                .computeIfAbsent(peers(row), _ -> DoubleStream.builder())
                                .add(speed(row.outcome()));
                    }
                }
            }
            speeds.forEach((peers, readings) -> calibrate(
                    peers,
                    readings.build().toArray(),
                    retestedAlone
                            .getOrDefault(peers, DoubleStream.builder())
                            .build()
                            .toArray(),
                    witnesses));
        }
    }

    /** Where nearly all flows collide, even the faster ones are no reference, and those that have since run alone are. */
    private void calibrate(Peers peers, double[] speeds, double[] retestedAlone, List<Result> witnesses) {
        Arrays.sort(speeds);
        int believed =
                speeds.length <= TOO_FEW_TO_OUTVOTE ? 1 : Math.max(2, Math.ceilDiv(speeds.length, ROWS_PER_FREAK));
        double nearTheTop = median(speeds, speeds[speeds.length - believed] * (1 - tolerance), Double.MAX_VALUE);
        double reference = median(speeds, nearTheTop * (1 - tolerance), Double.MAX_VALUE);
        if (retestedAlone.length >= UNDISTURBED_TO_BELIEVE) {
            double undisturbed = Median.upper(Arrays.stream(retestedAlone));
            reference = scale.least(undisturbed) > reference ? undisturbed : reference;
        }
        Result any = witnesses.getFirst();
        if (!tooShort && !onOnePath && shouldFillItsPorts(peers, any)) {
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
        return hasALimit() && isMeasured(attempt) && !attempt.isTooShort() && speed(attempt) < least(row);
    }

    /**
     * How many tolerances a row lies below pairs along a rail. A row that passes only because its own peers are slow,
     * across rails or with a slower port at one end, does not show that a NIC can reach its full speed.
     */
    public double deficit(Result row) {
        if (rate(row.src()) != rate(row.dst()) && !isSlow(row, telling(row))) {
            return Double.MAX_VALUE;
        }
        double reference = referenceAlongRails(row);
        return reference == 0
                ? 0
                : scale.deficit(speed(isMeasured(telling(row)) ? telling(row) : row.outcome()), reference);
    }

    /** A measured row's speed as a share of its reference. */
    public double share(Result row) {
        return speed(row.outcome()) / Math.max(reference(row), scale.minimum());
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

    public LossReferences loss() {
        return loss;
    }

    /** How many rows have a figure that shared no link. */
    public long undisturbed() {
        return undisturbed;
    }

    /** As {@link Symptom#telling}, except that a low reading which may have shared a link gives way to any earlier figure that says more. */
    public Attempt telling(Result row) {
        Attempt latest = Symptom.telling(row);
        return row.attempts().isEmpty() || !isDisturbed(row, latest)
                ? latest
                : row.attempts().reversed().stream()
                        .filter(attempt -> isMeasured(attempt) && !isDisturbed(row, attempt))
                        .findFirst()
                        .orElse(latest);
    }

    /** A row is stored as slow only once a diagnosis has found its cause, which a resumed run takes as settled. */
    public boolean isDisturbed(Result row, Attempt attempt) {
        return row.status() != Status.SLOW
                && ((attempt.mayShareLinks() && isSlow(row, attempt))
                        || isBusy(row, attempt)
                        || (attempt.mayHaveQueued() && loss.isLossy(row, attempt)));
    }

    /** Whether it is slow, by no more than a busy end accounts for. */
    public boolean isBusy(Result row, Attempt attempt) {
        return !attempt.conditions().busy().isEmpty()
                && isSlow(row, attempt)
                && attempt.conditions().undisturbed(speed(attempt)) >= least(row);
    }

    /** Whether it is slow by more than the noise of one reading. */
    public boolean isPlainlySlow(Result row, Attempt attempt) {
        return isSlow(row, attempt) && speed(attempt) < PLAINLY_BELOW * least(row);
    }

    /** The speed from which a row needs no closer look. It has none while its peers are unknown or fall short themselves. */
    public OptionalDouble usual(Result row) {
        double reference = reference(row);
        return (tolerance > 0 && reference == 0) || shortfalls.stream().anyMatch(shortfall -> isAmong(row, shortfall))
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(least(row), PLAINLY_BELOW * reference));
    }

    private double least(Result row) {
        return Math.max(scale.minimum(), Math.max(scale.least(reference(row)), owedOverTcp(row)));
    }

    /** Loss is located together with slowness, since one bad cable often causes both. */
    public Observation observe(Result row) {
        Attempt attempt = telling(row);
        if (!isMeasured(attempt)) {
            return Observation.of(row);
        }
        boolean slow = isSlow(row, attempt);
        boolean lossy = loss.isLossy(row);
        boolean disturbed = (slow || lossy)
                && (!slow || isDisturbed(row, attempt))
                && (!lossy
                        || row.history().stream().filter(References::isMeasured).allMatch(Attempt::mayHaveQueued));
        return Observation.of(
                row,
                attempt,
                slow || lossy ? Status.SLOW : Status.OK,
                lossy ? Math.max(deficit(row), DEFICIT_OF_LOSS) : deficit(row),
                lossy,
                disturbed,
                earlier -> isMeasured(earlier) && !isSlow(row, earlier) && !lossy);
    }

    private boolean isBelowPeers(Result row, Attempt attempt) {
        return speed(attempt) < scale.least(reference(row));
    }

    private boolean isBelowItsPorts(Result row, Attempt attempt) {
        return speed(attempt) < owedOverTcp(row);
    }
}

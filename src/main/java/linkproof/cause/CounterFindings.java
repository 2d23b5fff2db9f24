package linkproof.cause;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Median;
import linkproof.fabric.Counters;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.preset.FabricKeys;
import linkproof.preset.Settings;
import linkproof.result.NicTotals;

/** Judges what each NIC's counters show of a whole run. Physical errors are held to a rate, drops to the peers, and congestion to nothing. */
public final class CounterFindings {
    private static final int FEWEST_ERRORS_TO_FAIL = 10;
    private static final int FEWEST_DROPS = 100;
    private static final double LEAST_SHARE_DROPPED = 1e-4;
    private static final int TIMES_THE_PEERS = 10;
    private static final int USUAL_PACKET_BYTES = 1500;

    private final List<NicTotals> totals;
    private final List<Node> atEnd;
    private final double limit;

    public CounterFindings(List<NicTotals> totals, List<Node> atEnd, Settings settings) {
        this.totals = totals;
        this.atEnd = atEnd;
        limit = settings.find(FabricKeys.MAX_ERROR_RATE).orElse(FabricKeys.USUAL_MAX_ERROR_RATE);
    }

    /** Failures first. Drops say nothing new of a NIC that has a finding, or beside a fault that makes queues overflow. */
    public List<Finding> addTo(List<Finding> others) {
        Set<Integer> named = others.stream()
                .filter(finding -> finding.figures() instanceof Figures.OfTraffic)
                .map(Finding::rank)
                .collect(Collectors.toCollection(HashSet::new));
        List<NicTotals> used = totals.stream()
                .filter(nic -> nic.bytes() > 0 && !named.contains(null))
                .toList();
        double usual = used.isEmpty() ? 0 : Median.lower(used.stream().mapToDouble(this::shareDropped));
        return Stream.of(
                        others.stream(),
                        totals.stream().flatMap(nic -> errors(nic).stream()),
                        used.stream()
                                .filter(nic -> !named.contains(nic.nic().rank()))
                                .flatMap(nic -> drops(nic, usual).stream()))
                .flatMap(some -> some)
                .sorted(Comparator.comparing(Finding::severity).reversed())
                .toList();
    }

    /** One damaged symbol may raise several counters, so they are not added. */
    private Optional<Finding> errors(NicTotals nic) {
        Map<String, Long> rose = nic.among(Counters.PHYSICAL);
        long bits = Byte.SIZE * nic.bytes();
        return rose.values().stream().max(Long::compare).map(errors -> {
            FindingDraft draft = Finding.of(Kind.NIC, "errors").nic(nic.nic());
            Map<String, Long> counts = inventory(nic).details().counters();
            return (errors >= FEWEST_ERRORS_TO_FAIL && errors > limit * bits ? draft : draft.warning())
                    .showing(new Figures.Errors(
                            rose,
                            bits,
                            bits == 0 ? null : (double) errors / bits,
                            limit,
                            rose.keySet().stream()
                                    .anyMatch(name ->
                                            counts.getOrDefault(name, 0L).equals(Counters.CEILINGS.get(name)))));
        });
    }

    private Optional<Finding> drops(NicTotals nic, double usual) {
        double share = shareDropped(nic);
        return dropped(nic) < FEWEST_DROPS || share < Math.max(LEAST_SHARE_DROPPED, TIMES_THE_PEERS * usual)
                ? Optional.empty()
                : Optional.of(Finding.of(Kind.NIC, "lossy")
                        .warning()
                        .nic(nic.nic())
                        .showing(new Figures.Drops(nic.among(Counters.OF_DROPS), share, usual)));
    }

    private static long dropped(NicTotals nic) {
        return nic.among(Counters.OF_DROPS).values().stream().max(Long::compare).orElse(0L);
    }

    private double shareDropped(NicTotals nic) {
        return Math.min(
                1,
                (double) dropped(nic)
                        * Objects.requireNonNullElse(inventory(nic).mtu(), USUAL_PACKET_BYTES)
                        / nic.bytes());
    }

    private Nic inventory(NicTotals nic) {
        return atEnd.get(nic.nic().rank()).nics().get(nic.nic().rail());
    }
}

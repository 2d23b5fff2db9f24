package linkproof.preflight;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Counters;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.preset.Keys;
import linkproof.preset.OperationKeys;
import linkproof.preset.Settings;
import org.jspecify.annotations.Nullable;

/** Differences that break nothing by themselves. Each is one warning, however far a half-done upgrade has spread. */
final class InventoryWarnings {
    private final List<Node> nodes;
    private final List<CappedNic> nics;
    private final Settings settings;

    InventoryWarnings(List<Node> nodes, Settings settings) {
        this.nodes = nodes;
        this.settings = settings;
        this.nics = nodes.stream()
                .flatMap(node -> IntStream.range(0, node.nics().size()).mapToObj(rail -> new CappedNic(node, rail)))
                .toList();
    }

    List<Finding> findings() {
        // Rails may hold different models, each with firmware of its own; a lone node has only its other NICs.
        List<Outlier> firmware = oddNics(held -> nodes.size() > 1 ? held.rail() : 0, Nic::firmware);
        List<Outlier> mtu =
                oddNics(held -> String.valueOf(held.nic().linkLayer()), nic -> nic.isUp() ? nic.mtu() : null);
        return Stream.of(
                        settings.isSet(OperationKeys.EXPECT_FIRMWARE)
                                ? uncheckedFirmware()
                                : warning("firmware", firmware),
                        warning("mtu", mtu),
                        warning("ucx-version", oddUcx()),
                        uncheckedRates(),
                        stuckCounters(),
                        settings.get(Keys.TRANSPORT) == Transport.RDMA
                                ? new OddSetUp(nodes).warning()
                                : Optional.<Finding>empty())
                .flatMap(Optional::stream)
                .toList();
    }

    private <T extends Comparable<T>> List<Outlier> oddNics(
            Function<CappedNic, Object> peers, Function<Nic, @Nullable T> value) {
        List<Outlier> odd = new ArrayList<>();
        for (List<CappedNic> group : nics.stream()
                .collect(groupingBy(peers, LinkedHashMap::new, toList()))
                .values()) {
            new Votes<T>(group, held -> value.apply(held.nic()))
                    .commonest()
                    .ifPresent(usual -> group.forEach(held -> {
                        T own = value.apply(held.nic());
                        if (own != null && !own.equals(usual)) {
                            odd.add(new Outlier(held.node(), held.end(), own.toString(), usual.toString()));
                        }
                    }));
        }
        return odd;
    }

    private List<Outlier> oddUcx() {
        return new Votes<String>(nodes, Node::ucxVersion)
                .commonest().stream()
                        .flatMap(usual -> nodes.stream()
                                .filter(node -> node.ucxVersion() != null && !usual.equals(node.ucxVersion()))
                                .map(node -> new Outlier(node, null, String.valueOf(node.ucxVersion()), usual)))
                        .toList();
    }

    /** Silence would pass for a check that was made. */
    private Optional<Finding> uncheckedRates() {
        List<CappedNic> unrated = nics.stream()
                .filter(held -> held.nic().isUp() && held.nic().trueRate() == null)
                .toList();
        if (unrated.isEmpty() || !settings.isSet(Keys.EXPECT_RATE)) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(Kind.PREFLIGHT, "rate-unknown")
                .warning()
                .showing(new Figures.RatesUnknown(
                        Figures.Some.of(unrated.stream().map(CappedNic::end).toList()))));
    }

    private Optional<Finding> uncheckedFirmware() {
        return Optional.of(nics.stream()
                        .filter(held -> held.nic().isUp() && held.nic().firmware() == null)
                        .map(CappedNic::end)
                        .toList())
                .filter(unknown -> !unknown.isEmpty())
                .map(unknown -> Finding.of(Kind.PREFLIGHT, "firmware-unknown")
                        .warning()
                        .showing(new Figures.FirmwareUnknown(Figures.Some.of(unknown))));
    }

    /** Such a counter would hide any error. */
    private Optional<Finding> stuckCounters() {
        Map<String, List<End>> stuck = new TreeMap<>();
        nics.forEach(held -> held.nic().details().counters().forEach((name, count) -> {
            if (count.equals(Counters.CEILINGS.get(name))) {
                stuck.computeIfAbsent(name, _ -> new ArrayList<>()).add(held.end());
            }
        }));
        List<End> all = stuck.values().stream().flatMap(List::stream).distinct().toList();
        FindingDraft draft = Finding.of(Kind.PREFLIGHT, "stuck-counter").warning();
        return all.stream()
                .findFirst()
                .map(first -> (all.size() == 1 ? draft.nic(first) : draft)
                        .showing(new Figures.StuckCounters(stuck.entrySet().stream()
                                .map(counter -> new Figures.Stuck(
                                        counter.getKey(),
                                        Counters.CEILINGS.getOrDefault(counter.getKey(), 0L),
                                        Figures.Some.of(counter.getValue())))
                                .toList())));
    }

    private static Optional<Finding> warning(String cause, List<Outlier> odd) {
        if (odd.isEmpty()) {
            return Optional.empty();
        }
        FindingDraft draft = Finding.of(Kind.PREFLIGHT, cause).warning();
        Outlier first = odd.getFirst();
        if (odd.size() == 1 && first.nic() != null) {
            draft.nic(first.nic());
        } else if (odd.stream()
                .allMatch(other -> other.node().rank() == first.node().rank())) {
            draft.node(first.node());
        }
        return Optional.of(draft.showing(new Figures.Differing(odd.stream()
                .collect(groupingBy(one -> List.of(one.value(), one.usual()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .map(alike -> new Figures.Odd(
                        alike.getFirst().value(),
                        alike.getFirst().usual(),
                        Figures.Some.of(alike.stream().map(Outlier::name).toList())))
                .toList())));
    }

    private record CappedNic(Node node, int rail) {
        Nic nic() {
            return node.nics().get(rail);
        }

        End end() {
            return End.of(node, rail);
        }
    }

    /** A NIC, or a node where that is null, with its own value against the usual one. */
    private record Outlier(Node node, @Nullable End nic, String value, String usual) {
        String name() {
            return nic == null ? node.host() : nic.toString();
        }
    }
}

package linkproof.preflight;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import org.jspecify.annotations.Nullable;

/** Differences that break nothing by themselves. Each is one warning, however far a half-done upgrade has spread. */
final class InventoryWarnings {
    private final List<Node> nodes;
    private final List<Held> nics;
    private final Settings settings;

    InventoryWarnings(List<Node> nodes, Settings settings) {
        this.nodes = nodes;
        this.settings = settings;
        this.nics = nodes.stream()
                .flatMap(node -> IntStream.range(0, node.nics().size()).mapToObj(rail -> new Held(node, rail)))
                .toList();
    }

    List<Finding> findings() {
        // Rails may hold different models, each with firmware of its own; a lone node has only its other NICs.
        List<Odd> firmware = oddNics(held -> nodes.size() > 1 ? held.rail() : 0, Nic::firmware);
        List<Odd> mtu = oddNics(held -> String.valueOf(held.nic().linkLayer()), nic -> nic.isUp() ? nic.mtu() : null);
        return Stream.of(
                        warning("firmware", "Firmware differs.", firmware, "Bring like cards to one version."),
                        warning("mtu", "The MTU differs.", mtu, "A path runs at its smallest MTU; set one everywhere."),
                        warning("ucx-version", "The UCX version differs.", oddUcx(), "Set LINKPROOF_UCX alike on all."),
                        uncheckedRates())
                .flatMap(Optional::stream)
                .toList();
    }

    private <T extends Comparable<T>> List<Odd> oddNics(
            Function<Held, Object> peers, Function<Nic, @Nullable T> value) {
        List<Odd> odd = new ArrayList<>();
        for (List<Held> group : nics.stream()
                .collect(groupingBy(peers, LinkedHashMap::new, toList()))
                .values()) {
            new Votes<T>(group, held -> value.apply(held.nic()))
                    .commonest()
                    .ifPresent(usual -> group.forEach(held -> {
                        T own = value.apply(held.nic());
                        if (own != null && !own.equals(usual)) {
                            odd.add(new Odd(held.node(), held.end(), own + ", not " + usual));
                        }
                    }));
        }
        return odd;
    }

    private List<Odd> oddUcx() {
        return new Votes<String>(nodes, Node::ucxVersion)
                .commonest().stream()
                        .flatMap(usual -> nodes.stream()
                                .filter(node -> node.ucxVersion() != null && !usual.equals(node.ucxVersion()))
                                .map(node -> new Odd(node, null, node.ucxVersion() + ", not " + usual)))
                        .toList();
    }

    /** Silence would pass for a check that was made. */
    private Optional<Finding> uncheckedRates() {
        List<Held> unrated = nics.stream()
                .filter(held -> held.nic().isUp() && held.nic().trueRate() == null)
                .toList();
        if (unrated.isEmpty() || !settings.isSet(Keys.EXPECT_RATE)) {
            return Optional.empty();
        }
        return Optional.of(Finding.of(Kind.PREFLIGHT, "rate-unknown")
                .warning()
                .saying("--expect-rate could not be checked on NICs that are software or report no rate: "
                        + Words.firstFew(unrated, held -> held.end().toString())
                        + ". Judge them with --min-bandwidth."));
    }

    private static Optional<Finding> warning(String cause, String headline, List<Odd> odd, String advice) {
        if (odd.isEmpty()) {
            return Optional.empty();
        }
        FindingDraft draft = Finding.of(Kind.PREFLIGHT, cause).warning();
        Odd first = odd.getFirst();
        if (odd.size() == 1 && first.nic() != null) {
            draft.nic(first.nic());
        } else if (odd.stream()
                .allMatch(other -> other.node().rank() == first.node().rank())) {
            draft.node(first.node());
        }
        Collection<List<Odd>> byValue = odd.stream()
                .collect(groupingBy(Odd::contrast, LinkedHashMap::new, toList()))
                .values();
        String where = Words.lines(
                byValue,
                alike -> "It is " + alike.getFirst().contrast() + ", on " + Words.firstFew(alike, Odd::name) + ".");
        return Optional.of(draft.saying(headline + " " + where.replace('\n', ' ') + " " + advice));
    }

    private record Held(Node node, int rail) {
        Nic nic() {
            return node.nics().get(rail);
        }

        End end() {
            return End.of(node, rail);
        }
    }

    /** A NIC, or a node where that is null, with its own value against the usual one. */
    private record Odd(Node node, @Nullable End nic, String contrast) {
        String name() {
            return nic == null ? node.host() : nic.toString();
        }
    }
}

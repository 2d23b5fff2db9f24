package linkproof.report.html;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Pcie;
import linkproof.result.Header;
import linkproof.units.Bandwidth;
import org.jspecify.annotations.Nullable;

/** Every NIC of a run, with what a vendor needs to find the card. */
final class InventoryTable {
    private static final int MOST_UNFOLDED = 64;

    private record NodeNic(Node node, Nic nic) {}

    private final List<NodeNic> cards;
    private final Map<List<String>, String> switchPorts = new HashMap<>();
    private final Wording wording;

    InventoryTable(Header header, Wording wording) {
        cards = header.inventory().stream()
                .flatMap(node -> node.nics().stream().map(nic -> new NodeNic(node, nic)))
                .toList();
        header.topology()
                .forEach(cable -> switchPorts.put(
                        List.of(cable.host(), cable.nic()),
                        cable.switchName() + (cable.port() == null ? "" : " port " + cable.port())));
        this.wording = wording;
    }

    String html() {
        String table = new PlainTable<>(cards, wording)
                .name("Host", card -> wording.host().apply(card.node.rank(), card.node.host()))
                .name("NIC", of(Nic::name))
                .word(
                        "State",
                        card -> card.node.lost() == null ? card.nic.state().toString() : "lost")
                .number("Rate", card -> rate(card.nic))
                .word(
                        "GUID or MAC",
                        of(nic -> nic.guid() == null ? nic.details().mac() : nic.guid()))
                .name("Firmware", of(Nic::firmware))
                .name("Driver", of(Nic::driver))
                .word(
                        "PCI address",
                        card -> Optional.ofNullable(card.nic.pcie())
                                .map(Pcie::address)
                                .orElse(""))
                .name("Switch", card -> switchPorts.getOrDefault(List.of(card.node.host(), card.nic.name()), ""))
                .html();
        return "<p>" + wording.text(firmware()) + "</p><details" + (cards.size() <= MOST_UNFOLDED ? " open" : "")
                + "><summary>" + Words.count(cards.size(), "NIC") + "</summary>" + table + "</details>";
    }

    /** The commonest version first. */
    private String firmware() {
        Map<String, Long> counts = cards.stream()
                .flatMap(card -> Stream.ofNullable(card.nic.firmware()))
                .collect(Collectors.groupingBy(version -> version, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "No NIC gave its firmware version."
                : counts.entrySet().stream()
                        .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                        .map(version -> version.getKey() + " on " + Words.count(version.getValue(), "NIC"))
                        .collect(Collectors.joining("; ", "Firmware: ", "."));
    }

    private static String rate(Nic nic) {
        Long bits = nic.trueRate();
        return bits == null ? "" : Bandwidth.ofBitsPerSecond(bits.doubleValue()).inBits();
    }

    private static Function<NodeNic, String> of(Function<Nic, @Nullable String> fact) {
        return card -> Objects.toString(fact.apply(card.nic), "");
    }
}

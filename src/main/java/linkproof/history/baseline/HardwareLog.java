package linkproof.history.baseline;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Words;
import linkproof.result.Header;

/** Each NIC's hardware over time, with an entry only where something changed. */
public final class HardwareLog {
    public record Entry(NicName nic, Instant since, Hardware hardware) {}

    public record Change(NicName nic, String what, String from, String to) {}

    private final Map<NicName, NavigableMap<Instant, Hardware>> byNic = new HashMap<>();

    public HardwareLog(List<Entry> entries) {
        entries.forEach(this::add);
    }

    /** Takes in a run's inventory, and returns the entries that this adds. */
    public List<Entry> observe(Header header) {
        List<Entry> added = new ArrayList<>();
        Hardware.of(header.inventory()).forEach((nic, seen) -> {
            Optional<Hardware> before = at(nic, header.started());
            Hardware now = before.map(seen::orElse).orElse(seen);
            if (!before.equals(Optional.of(now))) {
                added.add(new Entry(nic, header.started(), now));
            }
        });
        added.forEach(this::add);
        return added;
    }

    public List<Change> changes(NicName nic, Instant from, Instant to) {
        Map<String, String> before = at(nic, from).map(Hardware::facts).orElse(Map.of());
        List<Change> changes = new ArrayList<>();
        at(nic, to).map(Hardware::facts).orElse(Map.of()).forEach((what, now) -> {
            String then = before.getOrDefault(what, now);
            if (!then.equals(now)) {
                changes.add(new Change(nic, what, then, now));
            }
        });
        return changes;
    }

    /** Like changes are told once, as in {@code firmware from 28.39 to 28.41 on 512 NICs}. */
    public static String describe(List<Change> changes) {
        Map<String, List<NicName>> alike = changes.stream()
                .collect(groupingBy(
                        change -> change.what() + " from " + change.from() + " to " + change.to(),
                        LinkedHashMap::new,
                        mapping(Change::nic, Collectors.toList())));
        return Words.firstFew(alike.entrySet().stream()
                .sorted(Comparator.comparingInt(change -> -change.getValue().size()))
                .map(change -> change.getKey() + " on "
                        + (change.getValue().size() == 1
                                ? change.getValue().getFirst()
                                : change.getValue().size() + " NICs"))
                .toList());
    }

    private void add(Entry entry) {
        byNic.computeIfAbsent(entry.nic(), _ -> new TreeMap<>()).put(entry.since(), entry.hardware());
    }

    private Optional<Hardware> at(NicName nic, Instant when) {
        return Optional.ofNullable(byNic.get(nic))
                .map(log -> log.floorEntry(when))
                .map(Map.Entry::getValue);
    }
}

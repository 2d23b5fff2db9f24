package linkproof.verdict;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Words;
import linkproof.finding.Finding;
import linkproof.finding.Known;
import linkproof.preset.OperationKeys;
import linkproof.preset.Settings;
import linkproof.verdict.HostStatus.Standing;

/** The faults that a site knows of, which do not fail its runs. */
public final class KnownList {
    private static final Pattern OF_A_HOST = Pattern.compile("(?:nic|node|pair|gpu):[^/]+/([^/]+).*");

    record ListedFault(String id, Known known, int line) {}

    private final Map<String, ListedFault> entries;

    private KnownList(Map<String, ListedFault> entries) {
        this.entries = entries;
    }

    /** Empty without {@code --known}. */
    public static KnownList of(Settings settings) {
        return new KnownList(settings.find(OperationKeys.KNOWN)
                .map(file -> KnownFile.read(Path.of(file)))
                .orElse(Map.of()));
    }

    public boolean isEmpty() {
        return entries.isEmpty();
    }

    /** Each with its entry, if one holds on this day. A regression shares that of the finding that shows the same fault. */
    public List<Finding> mark(List<Finding> findings, LocalDate day) {
        return findings.stream()
                .map(finding -> Stream.of(finding.id(), finding.sameFaultAs())
                        .filter(Objects::nonNull)
                        .map(id -> entries.get(id.toLowerCase(Locale.ROOT)))
                        .filter(entry -> entry != null && !hasLapsed(entry, day))
                        .findFirst()
                        .map(entry -> finding.knownAs(entry.known))
                        .orElse(finding))
                .toList();
    }

    /** Points out the entries that no longer apply. */
    public List<String> notes(List<Finding> findings, List<HostStatus> hosts, LocalDate day) {
        Set<String> found = findings.stream()
                .map(finding -> finding.id().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        Set<String> measured = hosts.stream()
                .filter(host -> host.status() != Standing.UNTESTED)
                .map(host -> host.host().toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        Map<String, List<String>> byReason = new LinkedHashMap<>();
        entries.forEach((id, entry) -> {
            Matcher host = OF_A_HOST.matcher(id);
            boolean lapsed = hasLapsed(entry, day);
            if (lapsed || !found.contains(id)) {
                String reason = lapsed
                        ? "Faults that are known no longer, since their date has passed"
                        : host.matches() && !measured.contains(host.group(1))
                                ? "Known faults of hosts that this run did not measure"
                                : "Known faults that this run did not find, whose entries may no longer apply";
                byReason.computeIfAbsent(reason, _ -> new ArrayList<>())
                        .add(entry.id + " (" + entry.known + ", line " + entry.line + ")");
            }
        });
        return byReason.entrySet().stream()
                .map(some -> some.getKey() + ": " + Words.firstFew(some.getValue()) + ".")
                .toList();
    }

    private static boolean hasLapsed(ListedFault entry, LocalDate day) {
        return entry.known.until() != null && day.isAfter(entry.known.until());
    }
}

package linkproof.topology.files;

import static linkproof.topology.files.Subnets.hex;
import static linkproof.topology.files.Subnets.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import linkproof.Refusal;
import linkproof.topology.DeviceNames;
import linkproof.topology.LinkRate;
import linkproof.topology.files.Subnets.IbPort;

/** The output of {@code iblinkinfo}: a heading for each node and a line for each of its ports, or with {@code -l} both in one line. */
final class IbLinkInfo {
    private static final String GUID = "0x(\\p{XDigit}{16})";
    private static final String PORT = "(\\d{1,5})\\s++(\\d{1,3})\\s*+\\[[\\s\\d]*+]\\s*+";
    private static final Pattern HEADING =
            Pattern.compile("(?i)\\s*+(?:(Switch):?\\s++" + GUID + "|(?:CA|Router|RT):)(.*):\\s*+$");
    private static final Pattern NEAR = Pattern.compile("(?i)\\s*+(?:" + GUID + "\\s++(?:\"([^\"]*+)\"\\s++)?)?" + PORT
            + "==\\(([^)]*+)\\)(?:\\s*+\\([^)]*+\\))?[^=]*+==>");
    private static final Pattern FAR = Pattern.compile("(?i)\\s*+(?:" + GUID + "\\s++)?" + PORT + "\"(.*)\"");
    private static final Pattern RATE = Pattern.compile("(?i)(\\d{1,2})X\\s++(?:(\\d{1,3}(?:\\.\\d{1,6})?)\\s*+Gbps)?");

    /** What the lines say of a port. A far end has a GUID only with {@code -l}. */
    private record ListedPort(long guid, String description, int lid, int port) {
        /** A cable from here, as far as the line of either end tells it. */
        String to(ListedPort far) {
            return description + "\n" + lid + " " + port + " " + far.lid + " " + far.port + "\n" + far.description;
        }
    }

    private record PortLine(int index, ListedPort near, ListedPort far, LinkRate rate) {}

    private final SiteFile file;
    private final List<PortLine> lines = new ArrayList<>();
    private final Set<Long> switches = new HashSet<>();
    private final Map<String, LinkRate> rates = new HashMap<>();
    private boolean listsAdapters;

    private IbLinkInfo(SiteFile file) {
        this.file = file;
    }

    static boolean recognises(SiteFile file) {
        return file.hasALineLike(NEAR);
    }

    static void read(SiteFile file, Subnets subnets) {
        IbLinkInfo output = new IbLinkInfo(file);
        output.scan();
        output.addTo(subnets);
    }

    private void scan() {
        ListedPort node = new ListedPort(0, "", 0, 0);
        Map<Long, Integer> firstPorts = new HashMap<>();
        for (int index = 0; index < file.lines().size(); index++) {
            String line = file.lines().get(index);
            Matcher match = NEAR.matcher(line);
            if (match.lookingAt()) {
                ListedPort near = new ListedPort(
                        match.group(1) == null ? node.guid : hex(match.group(1)),
                        Objects.requireNonNullElse(match.group(2), node.description)
                                .strip(),
                        number(match.group(3)),
                        number(match.group(4)));
                // Each port of an adapter has a GUID of its own.
                if (firstPorts.computeIfAbsent(near.guid, _ -> near.port) != near.port) {
                    switches.add(near.guid);
                }
                add(index, near, match.group(5), line.substring(match.end()));
            } else if (match.usePattern(HEADING).lookingAt()) {
                node = new ListedPort(hex(match.group(2)), match.group(3), 0, 0);
                switches.add(node.guid);
            } else if (line.contains("==(")) {
                throw notWhole(index);
            }
        }
        listsAdapters = lines.stream().anyMatch(line -> !switches.contains(line.near.guid));
    }

    private void add(int index, ListedPort near, String state, String rest) {
        Matcher far = FAR.matcher(rest);
        if (DeviceNames.fold(state).contains("down")) {
            return;
        }
        if (!far.lookingAt() || near.guid == 0) {
            throw notWhole(index);
        }
        lines.add(new PortLine(
                index,
                near,
                new ListedPort(hex(far.group(1)), far.group(4).strip(), number(far.group(2)), number(far.group(3))),
                rates.computeIfAbsent(state, IbLinkInfo::rate)));
    }

    private static LinkRate rate(String state) {
        return RATE.matcher(state)
                .results()
                .findFirst()
                .map(rate -> LinkRate.ofSignalling(
                        number(rate.group(1)), Double.parseDouble(Objects.requireNonNullElse(rate.group(2), "0"))))
                .orElse(LinkRate.UNKNOWN);
    }

    /** A cable's other end is in the line that mirrors its own. */
    private void addTo(Subnets subnets) {
        Map<String, List<PortLine>> byEnds =
                lines.stream().collect(Collectors.groupingBy(line -> line.near.to(line.far)));
        for (PortLine line : lines) {
            List<ListedPort> mirrors = byEnds.getOrDefault(line.far.to(line.near), List.of()).stream()
                    .map(PortLine::near)
                    .filter(far -> line.far.guid == 0 || far.guid == line.far.guid)
                    .distinct()
                    .limit(2)
                    .toList();
            if (mirrors.size() > 1) {
                throw file.at(line.index)
                        .refusal(
                                "Without LIDs, several nodes fit this port. Start the subnet manager, or save `iblinkinfo -l`.");
            }
            if (mirrors.isEmpty() && listsAdapters) {
                throw notWhole(line.index);
            }
            IbPort near = port(line.near, switches.contains(line.near.guid));
            IbPort far = mirrors.isEmpty()
                    ? port(line.far, line.far.port > 2 || line.far.description.matches("MF\\d;.*"))
                    : port(mirrors.getFirst(), switches.contains(mirrors.getFirst().guid));
            if (far.onASwitch() || !near.onASwitch() || mirrors.isEmpty()) {
                subnets.add(near, far, line.rate, file.at(line.index));
            }
        }
    }

    private static IbPort port(ListedPort seen, boolean onASwitch) {
        return new IbPort(onASwitch, seen.guid, 0, seen.description, seen.port, seen.lid, false);
    }

    private Refusal notWhole(int index) {
        return file.at(index)
                .refusal(
                        "The other end of this port is not in the file, so it is not whole. Save the output of iblinkinfo again, with no line wrapped.");
    }
}

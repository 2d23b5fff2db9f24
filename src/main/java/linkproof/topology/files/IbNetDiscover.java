package linkproof.topology.files;

import static linkproof.topology.files.Subnets.hex;
import static linkproof.topology.files.Subnets.number;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.topology.LinkRate;
import linkproof.topology.files.Subnets.IbPort;
import org.jspecify.annotations.Nullable;

/** The output of {@code ibnetdiscover}: a line for each node, and under it one for each of its cabled ports; or with {@code -p}, one for each port. */
final class IbNetDiscover {
    private static final String NODE_ID = "\"([SHR])-(\\p{XDigit}{16})\"";
    private static final String PORT = "\\[(\\d{1,3})](?:\\[ext \\d++])?\\s*+(?:\\((\\p{XDigit}{1,16})\\))?\\s*+";
    private static final Pattern NODE =
            Pattern.compile("(?i)\\s*+(?:Switch|Ca|Hca|Rt)\\s++\\d++\\s++" + NODE_ID + "(?:[^\"]*+\"(.*)\")?");
    private static final Pattern CABLE =
            Pattern.compile("(?i)\\s*+" + PORT + NODE_ID + PORT + "(?:#\\s*+lid\\s++(\\d{1,5})\\s++lmc\\s++(\\d))?");
    private static final Pattern RATE = Pattern.compile("(?i)\\s(\\d{1,2}x)(\\w*+)");
    private static final String END = "(SW|CA|RT)\\s++(\\d{1,5})\\s++(\\d{1,3})\\s++0x(\\p{XDigit}{16})\\s++";
    private static final Pattern PORT_LINE =
            Pattern.compile("(?i)\\s*+" + END + "(\\S++)\\s++(\\S++)\\s++-\\s++" + END + "\\(\\s*+'(.*?)' - '(.*)'");

    private record DeviceEntry(long guid, boolean isSwitch, String description) {}

    private record Plugged(int line, DeviceEntry node, MatchResult port) {}

    private IbNetDiscover() {}

    static boolean recognises(SiteFile file) {
        return file.hasALineLike(NODE) || file.hasALineLike(PORT_LINE);
    }

    static void read(SiteFile file, Subnets subnets) {
        Map<Long, DeviceEntry> nodes = new HashMap<>();
        List<Plugged> ports = new ArrayList<>();
        DeviceEntry latest = null;
        for (int index = 0; index < file.lines().size(); index++) {
            String line = file.lines().get(index);
            Matcher match = CABLE.matcher(line);
            if (latest != null && match.lookingAt()) {
                ports.add(new Plugged(index, latest, match.toMatchResult()));
            } else if (match.usePattern(NODE).lookingAt()) {
                latest = new DeviceEntry(
                        hex(match.group(2)),
                        match.group(1).equalsIgnoreCase("S"),
                        Objects.requireNonNullElse(match.group(3), "").strip());
                nodes.put(latest.guid, latest);
            } else if (match.usePattern(PORT_LINE).lookingAt()) {
                subnets.add(
                        end(match, 1, match.group(11)),
                        end(match, 7, match.group(12)),
                        rate(" " + match.group(5) + match.group(6)),
                        file.at(index));
            } else if (line.strip().startsWith("[")) {
                throw file.at(index).refusal("This is not a port as ibnetdiscover prints it. Save its output again.");
            }
        }
        for (Plugged plugged : ports) {
            MatchResult port = plugged.port;
            DeviceEntry peer = nodes.get(hex(port.group(4)));
            if (peer == null) {
                throw file.at(plugged.line)
                        .refusal(
                                "The file has no entry for the node at this port, so it is not whole. Save the output of ibnetdiscover again.");
            }
            String line = file.lines().get(plugged.line);
            if (peer.isSwitch || !plugged.node.isSwitch) {
                subnets.add(
                        end(
                                plugged.node,
                                port.group(1),
                                port.group(2),
                                number(port.group(7)),
                                number(port.group(8)) > 0),
                        end(peer, port.group(5), port.group(6), 0, false),
                        rate(line.substring(line.lastIndexOf('"'))),
                        file.at(plugged.line));
            }
        }
        long fromSwitches = ports.stream()
                .filter(plugged ->
                        plugged.node.isSwitch && !plugged.port.group(3).equalsIgnoreCase("S"))
                .count();
        if (fromSwitches
                > ports.stream().filter(plugged -> !plugged.node.isSwitch).count()) {
            throw file.at(file.lines().size() - 1)
                    .refusal(
                            "An adapter lacks its port, so the file is not whole. Save the output of ibnetdiscover again.");
        }
    }

    private static IbPort end(DeviceEntry node, String port, @Nullable String portGuid, int lid, boolean severalLids) {
        return node.isSwitch
                ? IbPort.ofSwitch(node.guid, node.description, number(port))
                : new IbPort(
                        false,
                        portGuid == null ? node.guid : hex(portGuid),
                        node.guid,
                        node.description,
                        number(port),
                        lid,
                        severalLids);
    }

    private static IbPort end(Matcher line, int group, String description) {
        return new IbPort(
                line.group(group).equalsIgnoreCase("SW"),
                hex(line.group(group + 3)),
                0,
                description.strip(),
                number(line.group(group + 2)),
                number(line.group(group + 1)),
                false);
    }

    /** A speed that is newer than this release still leaves the width. */
    private static LinkRate rate(String text) {
        return RATE.matcher(text)
                .results()
                .findFirst()
                .flatMap(rate -> LinkRate.parse(rate.group()).or(() -> LinkRate.parse(rate.group(1))))
                .orElse(LinkRate.UNKNOWN);
    }
}

package linkproof.topology;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import linkproof.Refusal;
import linkproof.fabric.HostRanges;
import linkproof.topology.Topology.Cable;

/** Slurm's {@code topology.conf} for a tree. Only the leaves matter here: the switches that list nodes. */
final class TopologyConf {
    private static final Pattern OPENING = Pattern.compile("(?i)\\s*(SwitchName|BlockName|BlockSizes)\\s*=");
    private static final Pattern SETTING = Pattern.compile("\\s*+(\\w++)\\s*+=\\s*+(\"[^\"]*+\"|\\S++)");
    private static final Set<String> KEYS = Set.of("switchname", "nodes", "switches", "linkspeed");

    private TopologyConf() {}

    static boolean recognises(List<String> lines) {
        return lines.stream().anyMatch(line -> OPENING.matcher(line).lookingAt());
    }

    static List<Cable> parse(Path file, List<String> lines) {
        Map<String, Set<String>> leavesByHost = new LinkedHashMap<>();
        StringBuilder entry = new StringBuilder();
        int start = 0;
        for (int index = 0; index < lines.size(); index++) {
            String line = lines.get(index).split("#", 2)[0].stripTrailing();
            boolean continues = line.endsWith("\\");
            entry.append(line, 0, line.length() - (continues ? 1 : 0));
            if (!continues || index == lines.size() - 1) {
                try {
                    add(settings(entry.toString().strip()), leavesByHost);
                } catch (Refusal refusal) {
                    throw Topology.refusal(file, start, refusal.getMessage());
                }
                entry.setLength(0);
                start = index + 1;
            }
        }
        // Slurm does not say which NIC goes to which of a host's several leaves, so they count as one.
        return leavesByHost.entrySet().stream()
                .map(host -> new Cable(host.getKey(), Topology.EVERY_NIC, String.join("+", host.getValue()), null))
                .toList();
    }

    private static void add(Map<String, String> settings, Map<String, Set<String>> leavesByHost) {
        if (settings.isEmpty()) {
            return;
        }
        String name = settings.get("switchname");
        if (name == null || !(settings.containsKey("nodes") || settings.containsKey("switches"))) {
            throw new Refusal("A switch needs SwitchName=, and Nodes= or Switches=.");
        }
        for (String host : HostRanges.expand(settings.getOrDefault("nodes", ""))) {
            leavesByHost
                    .computeIfAbsent(Topology.fold(host), _ -> new TreeSet<>())
                    .add(name);
        }
        if (leavesByHost.size() > HostRanges.MOST_HOSTS) {
            throw new Refusal("The file names more than 100,000 hosts. Check its ranges.");
        }
    }

    private static Map<String, String> settings(String entry) {
        Map<String, String> settings = new HashMap<>();
        Matcher setting = SETTING.matcher(entry);
        for (int at = 0; at < entry.length(); at = setting.end()) {
            if (!setting.region(at, entry.length()).lookingAt()) {
                throw new Refusal(
                        "Expected KEY=VALUE, as in SwitchName=leaf1 Nodes=node[01-16], with no space in a value.");
            }
            String key = Topology.fold(setting.group(1));
            if (key.startsWith("block")) {
                throw new Refusal(
                        "Blocks do not say which switch a host is on. Give a tree of SwitchName= lines, or CSV with host,nic,switch,port.");
            }
            if (!KEYS.contains(key)) {
                throw new Refusal(
                        "'" + setting.group(1) + "' is not one of SwitchName, Nodes, Switches and LinkSpeed.");
            }
            if (settings.put(key, setting.group(2).replace("\"", "")) != null) {
                throw new Refusal(setting.group(1) + " is given twice. Put each switch on a line of its own.");
            }
        }
        return settings;
    }
}

package linkproof.topology;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.TextFile;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import org.jspecify.annotations.Nullable;

/** The leaf switch that each NIC is plugged into, as far as the site has said. */
public final class Topology {
    public static final Topology UNKNOWN = new Topology(List.of());

    /** In place of a NIC's name, stands for every NIC of the host that has no cable of its own. */
    public static final String EVERY_NIC = "";

    private static final int LARGEST_FILE_BYTES = 64 << 20;

    private final Map<String, Map<String, Cable>> byHost = new HashMap<>();
    private final Map<String, List<String>> hostsByShortName;

    /** One NIC's link to its leaf switch. */
    public record Cable(
            String host,
            String nic,
            @JsonProperty("switch") String switchName,
            @Nullable String port) {}

    public Topology(List<Cable> cables) {
        for (Cable cable : cables) {
            byHost.computeIfAbsent(fold(cable.host()), _ -> new HashMap<>()).put(fold(cable.nic()), cable);
        }
        hostsByShortName = byHost.keySet().stream().collect(Collectors.groupingBy(Topology::shortName));
    }

    /** Reads Slurm's {@code topology.conf}, or CSV with the columns host, nic, switch and port. */
    public static Topology read(Path file) {
        List<String> lines = text(file).lines().toList();
        List<Cable> cables =
                TopologyConf.recognises(lines) ? TopologyConf.parse(file, lines) : TopologyCsv.parse(file, lines);
        if (cables.isEmpty()) {
            throw new Refusal(file + " puts no host on a switch. List the hosts there, or leave out --topology.");
        }
        return new Topology(cables);
    }

    public boolean isKnown() {
        return !byHost.isEmpty();
    }

    /** The cables of these nodes' NICs, under the names that the run has for them. */
    public List<Cable> cablesOf(List<Node> nodes) {
        return nodes.stream()
                .filter(_ -> isKnown())
                .flatMap(node -> IntStream.range(0, node.nics().size())
                        .boxed()
                        .flatMap(rail -> cable(node, rail)
                                .map(cable -> new Cable(
                                        node.host(), node.nics().get(rail).name(), cable.switchName(), cable.port()))
                                .stream()))
                .toList();
    }

    public Optional<Cable> cable(Node node, int rail) {
        Map<String, Cable> cables = cablesOf(fold(node.host()));
        Nic nic = node.nics().get(rail);
        String withoutPort =
                nic.name().endsWith(":1") ? nic.name().substring(0, nic.name().length() - 2) : nic.name();
        return Stream.of(nic.name(), nic.device(), withoutPort, EVERY_NIC)
                .map(name -> cables.get(fold(name)))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** A short name matches a qualified one, unless that leaves a choice between domains. */
    private Map<String, Cable> cablesOf(String host) {
        String shortName = shortName(host);
        List<String> alike = hostsByShortName.getOrDefault(shortName, List.of());
        String other = host.equals(shortName) && alike.size() == 1 ? alike.getFirst() : shortName;
        return byHost.getOrDefault(host, byHost.getOrDefault(other, Map.of()));
    }

    private static String shortName(String host) {
        int dot = host.indexOf('.');
        return dot < 0 || host.matches("[\\d.]+") ? host : host.substring(0, dot);
    }

    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    static Refusal refusal(Path file, int lineIndex, String problem) {
        return new Refusal(file + ", line " + (lineIndex + 1) + ": " + problem);
    }

    private static String text(Path file) {
        try {
            return TextFile.read(file, LARGEST_FILE_BYTES)
                    .orElseThrow(() -> new Refusal(file + " is over the limit of 64M for a topology. Check the path."));
        } catch (NoSuchFileException e) {
            throw new Refusal("The topology " + file + " does not exist. Check the path.", e);
        } catch (IOException e) {
            throw new Refusal(
                    "Cannot read the topology " + file + " (" + e + "). Check the path and its permissions.", e);
        }
    }
}

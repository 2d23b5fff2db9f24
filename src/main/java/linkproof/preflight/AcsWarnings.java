package linkproof.preflight;

import java.util.List;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.finding.Figures;
import linkproof.finding.Finding;

/** A warning for each node on which PCIe Access Control Services stand between a NIC and its GPU. */
public final class AcsWarnings {
    private AcsWarnings() {}

    public static List<Finding> of(List<Node> nodes) {
        return nodes.stream().flatMap(AcsWarnings::of).toList();
    }

    private static Stream<Finding> of(Node node) {
        List<String> bridges = node.nics().stream()
                .flatMap(nic -> Stream.ofNullable(nic.gpu()))
                .flatMap(gpu -> Stream.ofNullable(gpu.acsBridge()))
                .distinct()
                .toList();
        return bridges.isEmpty()
                ? Stream.empty()
                : Stream.of(Finding.of(Finding.Kind.PREFLIGHT, "acs")
                        .warning()
                        .node(node)
                        .showing(new Figures.Acs(bridges)));
    }
}

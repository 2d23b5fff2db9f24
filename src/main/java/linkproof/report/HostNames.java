package linkproof.report;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.End;
import linkproof.fabric.Node;

/**
 * What a reader is shown for a rank: its host, as {@code host#rank} where several ranks are on it.
 *
 * @param domain an ending that is left off
 */
record HostNames(Set<String> shared, String domain) {
    static HostNames of(List<Node> inventory) {
        Set<String> seen = new HashSet<>();
        return new HostNames(
                inventory.stream()
                        .map(Node::host)
                        .filter(host -> !seen.add(host))
                        .collect(Collectors.toSet()),
                "");
    }

    /** For the tables of a terminal, where a domain that all hosts share only takes room. */
    static HostNames withoutDomains(List<Node> inventory) {
        List<String> domains = inventory.stream()
                .map(node -> node.host().replaceFirst("^[^.]*", ""))
                .distinct()
                .toList();
        boolean common = domains.size() == 1 && !domains.getFirst().matches("[\\d.]*");
        return new HostNames(of(inventory).shared, common ? domains.getFirst() : "");
    }

    String host(int rank, String host) {
        String name = host.endsWith(domain) ? host.substring(0, host.length() - domain.length()) : host;
        return shared.contains(host) ? name + "#" + rank : name;
    }

    String host(End end) {
        return host(end.rank(), end.host());
    }

    String nic(End end) {
        return host(end) + " " + end.nic();
    }
}

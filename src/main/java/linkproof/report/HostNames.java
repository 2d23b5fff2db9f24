package linkproof.report;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.End;
import linkproof.fabric.Node;

/** What a reader is shown for a rank: its host, as {@code host#rank} where several ranks are on it. */
record HostNames(Set<String> shared, boolean withDomains) {
    static HostNames of(List<Node> inventory) {
        Set<String> seen = new HashSet<>();
        return new HostNames(
                inventory.stream()
                        .map(Node::host)
                        .filter(host -> !seen.add(host))
                        .collect(Collectors.toSet()),
                true);
    }

    /** For the tables of a terminal, where domains only take room unless they tell hosts apart. */
    static HostNames withoutDomains(List<Node> inventory) {
        Set<String> hosts = inventory.stream().map(Node::host).collect(Collectors.toSet());
        return new HostNames(
                of(inventory).shared,
                hosts.stream().map(HostNames::withoutDomain).distinct().count() < hosts.size());
    }

    String host(int rank, String host) {
        String name = withDomains ? host : withoutDomain(host);
        return shared.contains(host) ? name + "#" + rank : name;
    }

    String host(End end) {
        return host(end.rank(), end.host());
    }

    String nic(End end) {
        return host(end) + " " + end.nic();
    }

    private static String withoutDomain(String host) {
        return host.matches("[\\d.]*") ? host : host.replaceFirst("(?<=.)\\..*", "");
    }
}

package linkproof.report;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import linkproof.fabric.End;
import linkproof.fabric.Node;

/** What a reader is shown for a rank: its host, as {@code host#rank} where several ranks are on it. */
record HostNames(Set<String> shared) {
    static HostNames of(List<Node> inventory) {
        Set<String> seen = new HashSet<>();
        Set<String> shared = new HashSet<>();
        for (Node node : inventory) {
            if (!seen.add(node.host())) {
                shared.add(node.host());
            }
        }
        return new HostNames(shared);
    }

    String host(int rank, String host) {
        return shared.contains(host) ? host + "#" + rank : host;
    }

    String host(End end) {
        return host(end.rank(), end.host());
    }

    String nic(End end) {
        return host(end) + " " + end.nic();
    }
}

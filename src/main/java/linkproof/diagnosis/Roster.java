package linkproof.diagnosis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;

/** Lists in a message, cut short so that a message about 2,048 nodes still fits on a screen. */
final class Roster {
    private static final int MOST_NAMES = 16;
    private static final int MOST_LINES = 8;

    private Roster() {}

    static <T> String of(Collection<T> items, Function<T, String> name) {
        List<String> shown = items.stream().limit(MOST_NAMES).map(name).toList();
        int rest = items.size() - shown.size();
        return String.join(", ", shown) + (rest > 0 ? " and " + rest + " more" : "");
    }

    static <T> String lines(Collection<T> items, Function<T, String> line) {
        List<String> shown =
                new ArrayList<>(items.stream().limit(MOST_LINES).map(line).toList());
        if (items.size() > MOST_LINES) {
            shown.add("And " + (items.size() - MOST_LINES) + " more like these.");
        }
        return String.join("\n", shown);
    }

    static String nics(List<Nic> nics) {
        return of(nics, Nic::name);
    }

    /** With its rank, since ranks may share a host. */
    static String node(Node node) {
        return node.host() + " (rank " + node.rank() + ")";
    }

    static String count(long number, String noun) {
        return (number == 0 ? "no" : Long.toString(number)) + " " + noun + (number == 1 ? "" : "s");
    }
}

package linkproof.preflight;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import linkproof.Words;
import linkproof.fabric.LeftOut;
import linkproof.fabric.Node;

/** Tells the reader which ports are not measured, in a line for each reason however many nodes there are. */
public final class LeftOutNotes {
    private static final int MOST_IN_A_FLAG = 8;

    private LeftOutNotes() {}

    public static List<String> on(List<Node> nodes) {
        Map<LeftOut.Reason, Map<List<String>, List<Node>>> byReason = new EnumMap<>(LeftOut.Reason.class);
        for (Node node : nodes) {
            node.leftOut().stream()
                    .collect(Collectors.groupingBy(
                            LeftOut::reason, Collectors.mapping(LeftOut::name, Collectors.toList())))
                    .forEach((reason, names) -> byReason.computeIfAbsent(reason, _ -> new LinkedHashMap<>())
                            .computeIfAbsent(names, _ -> new ArrayList<>())
                            .add(node));
        }
        long joined = nodes.stream().filter(node -> node.lost() == null).count();
        return byReason.entrySet().stream()
                .map(entry -> note(entry.getKey(), entry.getValue(), joined))
                .toList();
    }

    private static String note(LeftOut.Reason reason, Map<List<String>, List<Node>> nodesByNames, long joined) {
        Map.Entry<List<String>, List<Node>> commonest = Collections.max(
                nodesByNames.entrySet(),
                Comparator.comparingInt(entry -> entry.getValue().size()));
        List<String> names = commonest.getKey();
        int elsewhere = nodesByNames.values().stream().mapToInt(List::size).sum()
                - commonest.getValue().size();
        return "Left out " + Words.firstFew(names)
                + (commonest.getValue().size() == joined
                        ? ""
                        : " on " + Words.firstFew(commonest.getValue(), Node::host))
                + (elsewhere == 0 ? "" : ", and the like on " + Words.count(elsewhere, "other node"))
                + ". " + reason.explain(names.subList(0, Math.min(names.size(), MOST_IN_A_FLAG)));
    }
}

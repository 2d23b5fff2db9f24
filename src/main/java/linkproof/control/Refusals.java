package linkproof.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Refusal;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Refused;

/** Words for ranks that would not do as asked, short however many they are. */
final class Refusals {
    private static final int MOST_NAMED = 4;

    private Refusals() {}

    /** One line for each distinct reason among these replies, with the ranks that gave it. */
    static Refusal of(Map<Integer, Message> replies, RankTable rankTable) {
        Map<String, List<String>> ranksByReason = new LinkedHashMap<>();
        new TreeMap<>(replies)
                .forEach((rank, reply) -> ranksByReason
                        .computeIfAbsent(asRefusal(reply).why(), _ -> new ArrayList<>())
                        .add(rankTable.node(rank).host() + " (rank " + rank + ")"));
        return new Refusal(ranksByReason.entrySet().stream()
                .limit(MOST_NAMED)
                .map(entry -> some(entry.getValue()) + ": " + entry.getKey())
                .collect(Collectors.joining("\n")));
    }

    /** For a reply that is not the one that was asked for. */
    static Refused asRefusal(Message reply) {
        return reply instanceof Refused refused
                ? refused
                : new Refused(
                        IncidentKind.INTERNAL_ERROR,
                        "It answered with " + reply.getClass().getSimpleName() + " out of turn.");
    }

    static String some(List<String> names) {
        return names.size() <= MOST_NAMED
                ? String.join(", ", names)
                : names.getFirst() + " and " + (names.size() - 1) + " more ranks";
    }
}

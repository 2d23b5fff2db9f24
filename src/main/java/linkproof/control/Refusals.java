package linkproof.control;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import linkproof.Refusal;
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
                        .computeIfAbsent(reason(reply), _ -> new ArrayList<>())
                        .add(rankTable.node(rank).host() + " (rank " + rank + ")"));
        return new Refusal(ranksByReason.entrySet().stream()
                .limit(MOST_NAMED)
                .map(entry -> some(entry.getValue()) + ": " + entry.getKey())
                .collect(Collectors.joining("\n")));
    }

    /** The reason as the rest of a sentence that begins with the rank's name. */
    static String asLoss(Message reply) {
        return "dropped out: " + reason(reply).replaceFirst("\\.$", "");
    }

    private static String reason(Message reply) {
        return reply instanceof Refused(String why)
                ? why
                : "It answered with " + reply.getClass().getSimpleName() + " out of turn.";
    }

    static String some(List<String> names) {
        return names.size() <= MOST_NAMED
                ? String.join(", ", names)
                : names.getFirst() + " and " + (names.size() - 1) + " more ranks";
    }
}

package linkproof.preflight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.Candidate;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;

/**
 * Drivers number the cards that they find, so on a node that has lost one, the names in {@code --nics} and
 * {@code --exclude-nics} stand for other cards than elsewhere. This selects that node's cards by PCI position instead.
 */
final class Renumbering {
    /** The nodes that were given these names and have cards at these positions. */
    private record Alike(List<String> asked, Set<String> positions) {
        static Alike of(NodeSurvey survey) {
            return new Alike(survey.asked(), present(survey).keySet());
        }

        boolean hasMoreThan(Alike other) {
            return positions.size() > other.positions.size()
                    && asked.equals(other.asked)
                    && positions.containsAll(other.positions);
        }
    }

    private final List<Map.Entry<Alike, List<NodeSurvey>>> wholeOnes;
    private final Map<Alike, List<NodeSurvey>> groups;

    private Renumbering(List<NodeSurvey> surveys) {
        groups = surveys.stream().collect(Collectors.groupingBy(Alike::of, LinkedHashMap::new, Collectors.toList()));
        wholeOnes = groups.entrySet().stream()
                .filter(group -> isWhole(group.getValue().getFirst()))
                .sorted(Comparator.comparingInt((Map.Entry<Alike, List<NodeSurvey>> group) ->
                                -group.getValue().size())
                        .thenComparingInt(group -> -group.getKey().positions().size()))
                .toList();
    }

    static List<NodeSurvey> undo(List<NodeSurvey> surveys) {
        return surveys.stream().map(new Renumbering(surveys)::undo).toList();
    }

    /** The few that have more cards than the rest are no pattern for them, unless the rest lack one that was named. */
    private NodeSurvey undo(NodeSurvey survey) {
        Alike own = Alike.of(survey);
        int fewest = isWhole(survey) ? Objects.requireNonNull(groups.get(own)).size() : 0;
        return wholeOnes.stream()
                .filter(group ->
                        group.getValue().size() >= fewest && group.getKey().hasMoreThan(own))
                .findFirst()
                .filter(_ -> survey.candidates().anyMatch(port -> port.nic().pcie() != null))
                .map(group -> selectedAsOn(group.getValue().getFirst(), survey))
                .orElse(survey);
    }

    private static NodeSurvey selectedAsOn(NodeSurvey pattern, NodeSurvey survey) {
        Map<String, Candidate> own = present(survey);
        Node withAll =
                survey.node().withNics(own.values().stream().map(Candidate::nic).toList());
        List<Candidate> selected = new ArrayList<>();
        RailPositions.byPosition(pattern.selected(), Candidate::nic).forEach((position, there) -> {
            Candidate here = own.remove(position);
            if (here != null) {
                selected.add(here);
            } else if (!survey.asked().isEmpty()) {
                selected.add(Candidate.of(RailPositions.absent(there.nic(), withAll)));
            }
        });
        survey.selected().stream().filter(Renumbering::hasNoDevice).forEach(selected::add);
        return new NodeSurvey(survey.node(), survey.asked(), selected, List.copyOf(own.values()));
    }

    private static boolean isWhole(NodeSurvey survey) {
        return survey.nics().stream().allMatch(Nic::isPresent);
    }

    private static boolean hasNoDevice(Candidate port) {
        return port.card() != null && port.nic().pcie() == null && port.barred() != null;
    }

    private static Map<String, Candidate> present(NodeSurvey survey) {
        return RailPositions.byPosition(
                survey.candidates()
                        .filter(port -> port.nic().isPresent() && !hasNoDevice(port))
                        .toList(),
                Candidate::nic);
    }
}

package linkproof.preflight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import linkproof.fabric.Candidate;
import linkproof.fabric.NodeSurvey;

/** Nodes that are built alike, give or take a card, and their ports matched up. */
final class Build {
    private final List<NodeSurvey> members = new ArrayList<>();
    private final IdentityHashMap<Candidate, Slot> slotOfPort = new IdentityHashMap<>();
    private Map<String, Slot> slotsByPosition = new LinkedHashMap<>();

    private Build() {}

    /**
     * Ports are matched by PCI position. A node whose positions no other has, as when a card was moved or a hypervisor
     * draws them at random, is matched by the names of its ports.
     */
    static List<Build> of(List<NodeSurvey> surveys) {
        List<List<NodeSurvey>> commonestFirst = surveys.stream()
                .collect(Collectors.groupingBy(
                        survey -> positions(survey).keySet(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt((List<NodeSurvey> alike) -> -alike.size())
                        .thenComparingInt(alike -> -alike.getFirst().selected().size()))
                .toList();
        List<Build> builds = new ArrayList<>();
        Map<List<String>, Build> byNames = new HashMap<>();
        for (List<NodeSurvey> alike : commonestFirst) {
            NodeSurvey first = alike.getFirst();
            Set<String> positions = positions(first).keySet();
            Optional<Build> fitting =
                    builds.stream().filter(build -> build.fits(positions)).findFirst();
            Build namesake = byNames.get(names(first));
            if (fitting.isEmpty() && alike.size() == 1 && namesake != null) {
                namesake.addByName(first);
            } else {
                Build build = fitting.orElseGet(Build::new);
                if (fitting.isEmpty()) {
                    builds.add(build);
                    byNames.putIfAbsent(names(first), build);
                }
                alike.forEach(build::addByPosition);
            }
        }
        return builds;
    }

    List<NodeSurvey> members() {
        return members;
    }

    /** In rail order. */
    List<Slot> slots() {
        return List.copyOf(slotsByPosition.values());
    }

    Optional<Candidate> port(NodeSurvey member, Slot slot) {
        return member.selected().stream()
                .filter(port -> slot.equals(slotOfPort.get(port)))
                .findFirst();
    }

    private boolean fits(Set<String> positions) {
        return slotsByPosition.keySet().containsAll(positions) || positions.containsAll(slotsByPosition.keySet());
    }

    private void addByPosition(NodeSurvey survey) {
        Map<String, Candidate> ports = positions(survey);
        if (ports.size() > slotsByPosition.size()) {
            Map<String, Slot> fuller = new LinkedHashMap<>();
            ports.keySet()
                    .forEach(position -> fuller.put(position, slotsByPosition.getOrDefault(position, new Slot())));
            slotsByPosition = fuller;
        }
        ports.forEach((position, port) -> add(port, Objects.requireNonNull(slotsByPosition.get(position))));
        members.add(survey);
    }

    private void addByName(NodeSurvey survey) {
        List<Candidate> pattern = members.getFirst().selected();
        for (int index = 0; index < pattern.size(); index++) {
            add(survey.selected().get(index), Objects.requireNonNull(slotOfPort.get(pattern.get(index))));
        }
        members.add(survey);
    }

    private void add(Candidate port, Slot slot) {
        slot.add(port);
        slotOfPort.put(port, slot);
    }

    private static Map<String, Candidate> positions(NodeSurvey survey) {
        return RailPositions.byPosition(survey.selected(), Candidate::nic);
    }

    private static List<String> names(NodeSurvey survey) {
        return survey.nics().stream()
                .map(nic -> nic.name() + " " + nic.linkLayer())
                .toList();
    }
}

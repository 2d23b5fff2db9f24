package linkproof.fabric;

import java.util.List;
import java.util.stream.Stream;

/**
 * All that one node found on itself. Which NICs are measured also depends on what the other nodes found.
 *
 * @param node without NICs; those that it has left out are the ones that are not for traffic
 * @param asked the {@code --nics} in force on this rank
 * @param selected what the user's flags let through, in rail order
 * @param others the rest of its ports that could carry traffic
 */
public record NodeSurvey(Node node, List<String> asked, List<Candidate> selected, List<Candidate> others) {
    /** The survey of a node that has these NICs and no others. */
    public static NodeSurvey of(Node node, List<String> asked) {
        return new NodeSurvey(
                node.withNics(List.of()),
                asked,
                node.nics().stream().map(Candidate::of).toList(),
                List.of());
    }

    public List<Nic> nics() {
        return selected.stream().map(Candidate::nic).toList();
    }

    public NodeSurvey withNode(Node changed) {
        return new NodeSurvey(changed, asked, selected, others);
    }

    public Stream<Candidate> candidates() {
        return Stream.concat(selected.stream(), others.stream());
    }

    /** A NIC of an earlier survey, as this one shows it. */
    public Nic latest(Nic known) {
        return candidates()
                .map(Candidate::nic)
                .filter(nic -> nic.name().equals(known.name()))
                .findAny()
                // The engine chose among the GPUs that the driver shows, which a survey cannot see.
                .map(nic -> known.gpu() == null ? nic : nic.withGpu(known.gpu()))
                .orElseGet(() -> known.outOfService(Nic.State.ABSENT, "it has disappeared from the node"));
    }
}

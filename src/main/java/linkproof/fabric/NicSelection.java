package linkproof.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;

/** Applies the user's choice of NICs to the links that a node has. */
final class NicSelection<L extends LocalPort> {
    private static final int MOST_LISTED = 24;

    /** For each reason. A node may have a thousand virtual functions, and the record has a line for all nodes. */
    private static final int MOST_LEFT_OUT = 64;

    private final NicChoice choice;
    private final Ports<L> ports;
    private final List<L> links;
    private final List<? extends LocalPort> ofOtherTransport;
    private final List<L> fit = new ArrayList<>();
    private final Map<LeftOut.Reason, List<String>> unfit = new EnumMap<>(LeftOut.Reason.class);

    NicSelection(NicChoice choice, Ports<L> ports, List<? extends LocalPort> ofOtherTransport) {
        this.choice = choice;
        this.ports = ports;
        this.links = ports.all();
        this.ofOtherTransport = ofOtherTransport;
        choice.exclude().forEach(NicPattern::new);
        for (L link : links) {
            ports.whyUnfit(link)
                    .ifPresentOrElse(
                            reason -> unfit.computeIfAbsent(reason, _ -> new ArrayList<>())
                                    .add(link.name()),
                            () -> fit.add(link));
        }
    }

    /** @param cardsWithoutADevice which no flag can name */
    NodeSurvey of(Node node, List<Candidate> cardsWithoutADevice) {
        List<Candidate> selected = choice.include().isEmpty() ? unnamed(cardsWithoutADevice) : named();
        Set<String> taken =
                selected.stream().map(candidate -> candidate.nic().device()).collect(Collectors.toSet());
        List<Candidate> others = fit.stream()
                .filter(link -> !taken.contains(link.device()))
                .map(ports::describe)
                .toList();
        return new NodeSurvey(
                choice.include().isEmpty() ? node.leavingOut(leftOut()) : node, choice.include(), selected, others);
    }

    /** The names of virtual functions differ from node to node and from pod to pod, so their cards give the order. */
    private List<Candidate> unnamed(List<Candidate> cardsWithoutADevice) {
        List<Candidate> all = Stream.concat(
                        fit.stream()
                                .filter(link -> !choice.excludes(link.device()))
                                .map(ports::describe),
                        cardsWithoutADevice.stream()
                                .filter(card -> !choice.excludes(card.nic().device())))
                .toList();
        boolean virtual = all.stream()
                .map(candidate -> candidate.nic().pcie())
                .anyMatch(pcie -> pcie != null && pcie.physicalFunction() != null);
        return virtual
                ? all.stream()
                        .sorted(Comparator.comparing(
                                candidate -> candidate.nic().position()))
                        .toList()
                : all;
    }

    private List<LeftOut> leftOut() {
        List<LeftOut> leftOut = new ArrayList<>();
        unfit.forEach((reason, names) -> {
            names.stream()
                    .filter(name -> !name.equals(Nic.LOOPBACK))
                    .limit(MOST_LEFT_OUT)
                    .forEach(name -> leftOut.add(LeftOut.of(name, reason)));
            if (names.size() > MOST_LEFT_OUT) {
                leftOut.add(
                        new LeftOut((names.size() - MOST_LEFT_OUT) + " more", reason, reason.explain(List.of("NAME"))));
            }
        });
        return leftOut;
    }

    private List<Candidate> named() {
        List<NicPattern> patterns =
                choice.include().stream().map(NicPattern::new).toList();
        List<Candidate> nics = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (NicPattern pattern : patterns) {
            for (Candidate candidate : resolve(pattern)) {
                Nic nic = candidate.nic();
                if (!seen.add(nic.device())) {
                    throw new Refusal("--nics names " + nic.name() + " twice, the second time as '" + pattern
                            + "'. A NIC has one rail position; name it once.");
                }
                nics.add(candidate);
            }
        }
        // A glob holds no position, but where nothing at all matches, the user needs to hear what the node has.
        if (nics.isEmpty()
                && links.stream().noneMatch(link -> patterns.getFirst().matches(link.device()))) {
            return patterns.getFirst().isGlob() ? List.of(absent(patterns.getFirst())) : List.of();
        }
        return List.copyOf(nics);
    }

    private List<Candidate> resolve(NicPattern pattern) {
        List<L> matches =
                links.stream().filter(link -> pattern.matches(link.device())).toList();
        if (matches.isEmpty()) {
            return pattern.isGlob() || choice.excludes(pattern.toString()) ? List.of() : List.of(absent(pattern));
        }
        List<L> kept = matches.stream()
                .filter(link -> !choice.excludes(link.device()))
                .filter(link -> !pattern.isGlob() || !isOnlyAParent(link))
                .toList();
        if (kept.size() == 1 && isOnlyAParent(kept.getFirst())) {
            throw new Refusal(
                    "--nics names " + pattern
                            + ", which has no IP address and carries a bond, bridge, VLAN or macvlan. Name that interface instead.");
        }
        if (kept.size() > 1 && !pattern.isGlob()) {
            throw new Refusal("--nics names " + pattern + ", which has " + kept.size() + " ports. Name one of "
                    + listed(kept) + ", or all with '" + pattern + ":*'.");
        }
        return kept.stream().map(ports::describe).toList();
    }

    private boolean isOnlyAParent(L link) {
        return choice.transport() != Transport.RDMA
                && unfit.getOrDefault(LeftOut.Reason.MEMBER, List.of()).contains(link.name());
    }

    private Candidate absent(NicPattern pattern) {
        String kind = choice.transport() == Transport.RDMA ? "RDMA devices" : "network interfaces";
        String has = links.isEmpty()
                ? "The node has no " + kind + "."
                : "The node's " + kind + " are " + listed(links) + ".";
        return Candidate.of(Nic.named(
                pattern.toString(), Nic.State.ABSENT, has + hint(pattern).orElse("")));
    }

    private Optional<String> hint(NicPattern pattern) {
        String other = choice.transport() == Transport.RDMA
                ? " is a network interface, which needs --transport tcp."
                : " is an RDMA device, which needs --transport rdma.";
        return ofOtherTransport.stream()
                .filter(link -> pattern.matches(link.device()))
                .findFirst()
                .map(link -> " " + link.name() + other);
    }

    private static String listed(List<? extends LocalPort> some) {
        String first = some.stream().limit(MOST_LISTED).map(LocalPort::name).collect(Collectors.joining(", "));
        return some.size() > MOST_LISTED ? first + " and " + (some.size() - MOST_LISTED) + " more" : first;
    }
}

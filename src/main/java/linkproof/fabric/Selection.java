package linkproof.fabric;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import linkproof.Refusal;

/** Applies the user's choice of NICs to the links that a node has. */
final class Selection<L extends Link> {
    private static final int MOST_LISTED = 24;

    private final NicChoice choice;
    private final List<L> links;
    private final List<? extends Link> ofOtherTransport;
    private final Function<L, Nic> describe;
    private final List<NicPattern> excluded;

    Selection(NicChoice choice, List<L> links, List<? extends Link> ofOtherTransport, Function<L, Nic> describe) {
        this.choice = choice;
        this.links = links;
        this.ofOtherTransport = ofOtherTransport;
        this.describe = describe;
        this.excluded = choice.exclude().stream().map(NicPattern::new).toList();
    }

    /** The NICs in rail order; where the user named none, those that pass the test. */
    List<Nic> nics(Predicate<L> byDefault) {
        return choice.include().isEmpty() ? unnamed(byDefault) : named();
    }

    /** A virtual function shares its parent's port and cable, so it is no rail of its own beside that parent. */
    private List<Nic> unnamed(Predicate<L> byDefault) {
        List<L> candidates = links.stream().filter(byDefault).toList();
        Set<PciFunction> functions =
                candidates.stream().flatMap(link -> link.pciFunction().stream()).collect(Collectors.toSet());
        return candidates.stream()
                .filter(link -> !isExcluded(link.device()))
                .filter(link -> link.pciFunction()
                        .flatMap(PciFunction::parent)
                        .filter(functions::contains)
                        .isEmpty())
                .map(describe)
                .toList();
    }

    private List<Nic> named() {
        List<NicPattern> patterns =
                choice.include().stream().map(NicPattern::new).toList();
        List<Nic> nics = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (NicPattern pattern : patterns) {
            for (Nic nic : resolve(pattern)) {
                if (!seen.add(nic.device())) {
                    throw new Refusal("--nics names " + nic.name() + " twice, the second time as '" + pattern
                            + "'. A NIC has one rail position; name it once.");
                }
                nics.add(nic);
            }
        }
        // A glob holds no position, but where nothing at all matches, the user needs to hear what the node has.
        if (nics.isEmpty()
                && links.stream().noneMatch(link -> patterns.getFirst().matches(link.device()))) {
            return patterns.getFirst().isGlob() ? List.of(absent(patterns.getFirst())) : List.of();
        }
        return List.copyOf(nics);
    }

    private List<Nic> resolve(NicPattern pattern) {
        List<L> matches =
                links.stream().filter(link -> pattern.matches(link.device())).toList();
        if (matches.isEmpty()) {
            return pattern.isGlob() || isExcluded(pattern.toString()) ? List.of() : List.of(absent(pattern));
        }
        List<L> kept =
                matches.stream().filter(link -> !isExcluded(link.device())).toList();
        if (kept.size() > 1 && !pattern.isGlob()) {
            throw new Refusal("--nics names " + pattern + ", which has " + kept.size() + " ports. Name one of "
                    + listed(kept) + ", or all with '" + pattern + ":*'.");
        }
        return kept.stream().map(describe).toList();
    }

    private boolean isExcluded(String device) {
        return !choice.admits(device) || excluded.stream().anyMatch(pattern -> pattern.matches(device));
    }

    private Nic absent(NicPattern pattern) {
        String kind = choice.transport() == Transport.RDMA ? "RDMA devices" : "network interfaces";
        String has = links.isEmpty()
                ? "The node has no " + kind + "."
                : "The node's " + kind + " are " + listed(links) + ".";
        return Nic.named(
                pattern.toString(), Nic.State.ABSENT, has + hint(pattern).orElse(""));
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

    private static String listed(List<? extends Link> some) {
        String first = some.stream().limit(MOST_LISTED).map(Link::name).collect(Collectors.joining(", "));
        return some.size() > MOST_LISTED ? first + " and " + (some.size() - MOST_LISTED) + " more" : first;
    }
}

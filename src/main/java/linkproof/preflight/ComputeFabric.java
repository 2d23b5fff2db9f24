package linkproof.preflight;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.Words;
import linkproof.fabric.Candidate;
import linkproof.fabric.Candidate.Card;
import linkproof.fabric.LeftOut;
import linkproof.fabric.LeftOut.Reason;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;
import linkproof.preflight.Slot.PortKind;

/**
 * Which ports of a {@link Build} are its compute fabric: those beside a GPU where there are such, and of those the kind
 * with the most bandwidth. A port that may be a broken piece of that fabric counts as part of it.
 */
final class ComputeFabric {
    /** Where nothing else tells two kinds apart: nobody buys InfiniBand for a management network. */
    private static final List<String> MEDIA_BY_LIKELIHOOD = List.of("software", "unknown", "Ethernet", "InfiniBand");

    private final Build build;
    private final Map<Slot, PortKind> kinds = new LinkedHashMap<>();
    private final Map<Slot, Card> cards = new HashMap<>();
    private final Map<Slot, Reason> reasons = new HashMap<>();

    private ComputeFabric(Build build) {
        this.build = build;
        for (Slot slot : build.slots()) {
            kinds.put(slot, slot.kind());
            cards.put(slot, Objects.requireNonNullElse(slot.card(), new Card(slot.name(), null, 0, null)));
        }
        List<Slot> besideGpus = build.slots().stream()
                .filter(slot -> card(slot).gpuSwitch() != null)
                .toList();
        List<Slot> pool = besideGpus.isEmpty() ? build.slots() : besideGpus;
        List<Slot> chosen = pool.isEmpty() ? pool : choose(pool);
        for (Slot slot : build.slots()) {
            if (!pool.contains(slot)) {
                reasons.put(slot, Reason.FAR_FROM_GPUS);
            } else if (!chosen.contains(slot)) {
                reasons.put(slot, isIdleBeside(slot, chosen) ? Reason.SPARE : Reason.OTHER_KIND);
            }
        }
    }

    /**
     * The nodes, in no order, each with its ports of the compute fabric as its NICs and the others left out.
     *
     * @throws Refusal if two kinds of port have the same claim
     */
    static List<Node> of(List<NodeSurvey> surveys) {
        return Build.of(surveys).stream()
                .flatMap(build -> build.members().stream().map(new ComputeFabric(build)::equip))
                .toList();
    }

    private List<Slot> choose(List<Slot> pool) {
        List<Slot> live = pool.stream().filter(slot -> !slot.isDownEverywhere()).toList();
        Map<PortKind, List<Slot>> rated = new LinkedHashMap<>();
        Map<String, List<Slot>> unrated = new LinkedHashMap<>();
        pool.stream()
                .filter(slot -> kind(slot).bitsPerSecond() > 0)
                .forEach(slot -> rated.computeIfAbsent(kind(slot), _ -> new ArrayList<>())
                        .add(slot));
        Comparator<List<Slot>> byBandwidth = Comparator.comparingLong(this::bandwidth);
        for (Slot slot : pool) {
            if (kind(slot).bitsPerSecond() == 0 && !isIdleBeside(slot, live)) {
                rated.values().stream()
                        .filter(fabric -> mayBeADeadPortOf(fabric, slot))
                        .max(byBandwidth)
                        .orElseGet(() -> unrated.computeIfAbsent(kind(slot).medium(), _ -> new ArrayList<>()))
                        .add(slot);
            }
        }
        // A fabric that is wholly down has no rate, so its cards speak for it.
        Optional<List<Slot>> fastest = rated.values().stream().max(byBandwidth);
        List<Slot> best = Stream.concat(fastest.stream(), unrated.values().stream())
                .max(Comparator.comparingDouble(this::pcieBandwidth)
                        .thenComparingInt(fabric -> MEDIA_BY_LIKELIHOOD.indexOf(
                                kind(fabric.getFirst()).medium())))
                .orElseThrow();
        List<Slot> chosen = new ArrayList<>(best);
        pool.stream()
                .filter(slot -> !best.contains(slot) && mayBeADegradedPortOf(best, slot))
                .forEach(chosen::add);
        requireNoTie(
                best,
                rated.values().stream()
                        .filter(other -> !chosen.containsAll(other))
                        .toList());
        return chosen;
    }

    private boolean isIdleBeside(Slot slot, List<Slot> others) {
        return slot.isDownEverywhere()
                && others.stream()
                        .anyMatch(other -> card(other).slot().equals(card(slot).slot()));
    }

    /** A lesser card is there for something else, and so is another model beside a GPU that has its NIC. */
    private boolean mayBeADeadPortOf(List<Slot> fabric, Slot slot) {
        Slot member = fabric.getFirst();
        return kind(member).medium().equals(kind(slot).medium())
                && card(slot).bitsPerSecond() >= card(member).bitsPerSecond()
                && (isSameModel(slot, member) || !servesItsGpu(fabric, slot));
    }

    /** The same card at another rate: the only NIC of its GPU, or the odd one out on a node that has no peer. */
    private boolean mayBeADegradedPortOf(List<Slot> fabric, Slot slot) {
        Slot member = fabric.getFirst();
        boolean hasNoOtherUse = card(slot).gpuSwitch() != null
                ? !servesItsGpu(fabric, slot)
                : build.members().size() == 1 && fabric.size() > 1;
        return hasNoOtherUse
                && kind(slot).bitsPerSecond() > 0
                && kind(member).medium().equals(kind(slot).medium())
                && isSameModel(slot, member);
    }

    private boolean isSameModel(Slot one, Slot other) {
        return Objects.equals(card(one).model(), card(other).model())
                && card(one).bitsPerSecond() == card(other).bitsPerSecond();
    }

    private boolean servesItsGpu(List<Slot> fabric, Slot slot) {
        String gpuSwitch = card(slot).gpuSwitch();
        return gpuSwitch != null
                && fabric.stream()
                        .anyMatch(member -> gpuSwitch.equals(card(member).gpuSwitch()));
    }

    private long bandwidth(List<Slot> fabric) {
        return kind(fabric.getFirst()).bitsPerSecond() * usual(fabric).count();
    }

    /** A dead card of another model only may belong to a live fabric, so it adds nothing to its claim. */
    private double pcieBandwidth(List<Slot> fabric) {
        return usual(fabric)
                .filter(slot -> !slot.isDownEverywhere()
                        || kind(fabric.getFirst()).bitsPerSecond() == 0
                        || isSameModel(slot, fabric.getFirst()))
                .map(this::card)
                .distinct()
                .mapToDouble(Card::bitsPerSecond)
                .sum();
    }

    /** A card that was added to the odd node says nothing of what the nodes are for. */
    private Stream<Slot> usual(List<Slot> fabric) {
        return fabric.stream()
                .filter(slot -> slot.nodes()
                        >= Votes.SHARE_THAT_IS_USUAL * build.members().size());
    }

    private void requireNoTie(List<Slot> best, List<List<Slot>> others) {
        List<List<Slot>> tied = others.stream()
                .filter(other -> bandwidth(best) > 0 && bandwidth(other) == bandwidth(best))
                .toList();
        if (!tied.isEmpty()) {
            throw new Refusal(
                    "Several kinds of NIC have the same bandwidth, so it is unclear which is the compute fabric. Choose one.\nOn "
                            + Words.firstFew(
                                    build.members(), member -> member.node().host()) + ":\n"
                            + Words.lines(
                                    Stream.concat(Stream.of(best), tied.stream())
                                            .toList(),
                                    fabric -> "  " + kind(fabric.getFirst()) + ": --nics "
                                            + Words.shellWord(fabric.stream()
                                                    .map(Slot::name)
                                                    .collect(Collectors.joining(","))))
                            + "\n--exclude-nics leaves a kind out instead.");
        }
    }

    private Node equip(NodeSurvey survey) {
        List<Nic> nics = new ArrayList<>();
        List<LeftOut> leftOut = new ArrayList<>();
        List<LeftOut> unfit = new ArrayList<>(survey.node().leftOut());
        for (Slot slot : build.slots()) {
            Optional<Candidate> port = build.port(survey, slot);
            Reason reason = reasons.get(slot);
            if (port.isPresent()) {
                Optional.ofNullable(reason)
                        .or(() -> Optional.ofNullable(port.get().barred()).filter(_ -> slot.hasADriverSomewhere()))
                        .ifPresentOrElse(
                                why -> leftOut.add(LeftOut.of(port.get().nic().name(), why)),
                                () -> nics.add(port.get().nic()));
            } else if (reason == null && unfit.remove(LeftOut.of(slot.name(), Reason.NO_ADDRESS))) {
                nics.add(Nic.named(
                        slot.name(),
                        Nic.State.UNUSABLE,
                        "It has no IP address, as it has on other nodes. Give it one."));
            }
        }
        survey.others().forEach(port -> leftOut.add(LeftOut.of(port.nic().name(), Reason.EXCLUDED)));
        leftOut.addAll(unfit);
        return survey.node().withNics(nics).leavingOut(leftOut);
    }

    private PortKind kind(Slot slot) {
        return Objects.requireNonNull(kinds.get(slot));
    }

    private Card card(Slot slot) {
        return Objects.requireNonNull(cards.get(slot));
    }
}

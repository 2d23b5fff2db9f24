package linkproof.fabric;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import linkproof.fabric.LeftOut.Reason;
import org.jspecify.annotations.Nullable;

/** A node's RDMA ports, and what they are to each other: functions of one port, bonds, and devices for management. */
final class RdmaPorts implements Ports<RdmaPort> {
    private static final Pattern SUBNET_MANAGEMENT = Pattern.compile("(.*[_-])?smi[_-]?\\d*");
    private static final String MELLANOX = "0x15b3";
    private static final int FUNCTIONS_OF_AN_NVSWITCH_BRIDGE = 4;

    private final SysfsFolder root;
    private final NicChoice choice;
    private final @Nullable String bootId;
    private final List<RdmaPort> ports;
    private final List<PciFunction> gpus;
    private final Set<String> barredCards;

    /** By physical function, the ports for traffic that it carries, with its own before those of its virtual ones. */
    private final Map<PciFunction, List<RdmaPort>> byFunction = new LinkedHashMap<>();

    RdmaPorts(SysfsFolder root, NicChoice choice, @Nullable String bootId) {
        this.root = root;
        this.choice = choice;
        this.bootId = bootId;
        ports = RdmaPort.all(root);
        gpus = new Gpus(root).all();
        barredCards = barredCards();
        ports.stream()
                .filter(port -> !SUBNET_MANAGEMENT.matcher(port.card()).matches())
                .sorted(Comparator.comparing(RdmaPorts::isVirtual))
                .forEach(port -> port.pciFunction()
                        .ifPresent(function -> byFunction
                                .computeIfAbsent(function.physical(), _ -> new ArrayList<>())
                                .add(port)));
    }

    @Override
    public List<RdmaPort> all() {
        return ports;
    }

    @Override
    public Optional<Reason> whyUnfit(RdmaPort port) {
        if (SUBNET_MANAGEMENT.matcher(port.card()).matches()) {
            return Optional.of(Reason.SUBNET_MANAGEMENT);
        }
        if (port.isBeyondUcx()) {
            return Optional.of(Reason.BEYOND_UCX);
        }
        if (!standIn(port).card().equals(port.card())) {
            return Optional.of(isBarred(port) ? Reason.NOT_GRANTED : Reason.SHARES_A_PORT);
        }
        if (managesNvSwitches(port)) {
            return Optional.of(Reason.SWITCH_MANAGEMENT);
        }
        return twin(port)
                .filter(twin -> ports.indexOf(twin) < ports.indexOf(port))
                .map(_ -> Reason.SECOND_LINK);
    }

    @Override
    public Candidate describe(RdmaPort port) {
        Optional<Bond> bond = bond(port);
        List<Pcie.Twin> twins = twin(port).filter(twin -> twin.whyDown().isEmpty()).stream()
                .map(twin -> new Pcie.Twin(
                        twin.device(),
                        twin.pciFunction().orElseThrow().links(),
                        !choice.names(twin.device()) && !choice.excludes(twin.device())))
                .toList();
        Nic nic = port.describe(bootId, choice.gidIndex(), bond, twins);
        Long rate = nic.trueRate();
        return new Candidate(
                nic,
                nic.software()
                        ? null
                        : rate == null
                                ? port.cabledBitsPerSecond()
                                : bond.map(members -> members.whole(rate)).orElse(rate),
                port.pciFunction()
                        .filter(_ -> !nic.software())
                        .map(function -> function.card(gpus))
                        .orElse(null),
                isBarred(port) ? Reason.NOT_GRANTED : null);
    }

    /**
     * The RDMA cards on the PCI bus that have no device here, since no driver took them or another namespace has them.
     * They may be the compute fabric.
     */
    List<Candidate> cardsWithoutADevice() {
        Set<String> slots = byFunction.keySet().stream()
                .map(function -> Pcie.slot(function.address()))
                .collect(Collectors.toCollection(HashSet::new));
        List<Candidate> cards = new ArrayList<>();
        for (PciFunction function : PciFunction.ofClass(root, "0x020[07].*")) {
            Candidate.Card card = function.card(gpus);
            boolean infiniBand = function.deviceClass().startsWith("0x0207");
            if ((infiniBand || (function.vendor().equals(MELLANOX) && card.gpuSwitch() != null))
                    && slots.add(card.slot())) {
                Nic nic = Nic.withoutADevice(function.physical().address(), infiniBand ? "InfiniBand" : "Ethernet");
                cards.add(new Candidate(
                        nic, null, card, function.driver().isPresent() ? Reason.NOT_GRANTED : Reason.NO_DRIVER));
            }
        }
        return cards;
    }

    private static boolean isVirtual(RdmaPort port) {
        return port.isSubfunction()
                || port.pciFunction().flatMap(PciFunction::parent).isPresent();
    }

    /** The devices of one function share its cable, so one stands for all: the first that can be opened. */
    private RdmaPort standIn(RdmaPort port) {
        List<RdmaPort> sharing = port.pciFunction()
                .map(function -> byFunction.get(function.physical()))
                .orElse(List.of(port));
        return sharing.stream().filter(other -> !isBarred(other)).findFirst().orElse(sharing.getFirst());
    }

    /** Socket Direct shows one port as the same function of two PCI devices, which have one system GUID. */
    private Optional<RdmaPort> twin(RdmaPort port) {
        if (isVirtual(port) || port.systemGuid().isEmpty() || port.pciFunction().isEmpty()) {
            return Optional.empty();
        }
        PciFunction own = port.pciFunction().orElseThrow();
        String function = own.address().substring(own.address().lastIndexOf('.'));
        List<RdmaPort> alike = byFunction.entrySet().stream()
                .filter(entry ->
                        !entry.getKey().equals(own) && entry.getKey().address().endsWith(function))
                .flatMap(entry -> entry.getValue().stream())
                .filter(other -> other.number().equals(port.number())
                        && other.systemGuid().equals(port.systemGuid()))
                .filter(other -> !isVirtual(other) && isBarred(other) == isBarred(port))
                .toList();
        return alike.size() == 1 ? Optional.of(alike.getFirst()) : Optional.empty();
    }

    /** Where the members have RDMA devices of their own, the bond is the kernel's alone, and each device is one port. */
    private Optional<Bond> bond(RdmaPort port) {
        return port.ethernet()
                .filter(_ -> port.softwareParent().isEmpty())
                .flatMap(NetInterface::hardware)
                .filter(bond -> bond.members()
                                .flatMap(member -> member.pciFunction().stream())
                                .filter(byFunction::containsKey)
                                .distinct()
                                .count()
                        <= 1)
                .flatMap(NetInterface::bond);
    }

    /** Only root can read the mark. Reading it is slow, so it is read only on a card of as many functions as theirs. */
    private boolean managesNvSwitches(RdmaPort port) {
        return port.pciFunction()
                .filter(own -> byFunction.keySet().stream()
                                .filter(other -> Pcie.slot(other.address()).equals(Pcie.slot(own.address())))
                                .count()
                        == FUNCTIONS_OF_AN_NVSWITCH_BRIDGE)
                .flatMap(own -> own.folder().text("vpd"))
                .filter(data -> data.contains("SW_MNG"))
                .isPresent();
    }

    private boolean isBarred(RdmaPort port) {
        return barredCards.contains(port.card());
    }

    /** Where none at all can be opened, there is nothing to choose by, and UCX will say what is wrong. */
    private Set<String> barredCards() {
        SysfsFolder verbs = root.in("sys/class/infiniband_verbs");
        Set<String> barred = new HashSet<>();
        boolean someGranted = false;
        for (String name : verbs.list()) {
            Path device = root.in("dev/infiniband").in(name).path();
            if (Files.isReadable(device) && Files.isWritable(device)) {
                someGranted = true;
            } else {
                verbs.text(name + "/ibdev").ifPresent(barred::add);
            }
        }
        return someGranted ? barred : Set.of();
    }
}

package linkproof.cabling;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.cabling.Misplacements.CableMove;
import linkproof.cabling.Pairing.CableMatch;
import linkproof.cabling.Pairing.Planned;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.topology.Adapter;
import linkproof.topology.CableEnd;
import linkproof.topology.Cabling;
import linkproof.topology.Device;
import linkproof.topology.ListedCable;
import linkproof.topology.PortName;

/** Holds a fabric to its plan. A cable is missing or unexpected only where the other side would have listed it. */
final class PlanCheck {

    private final Cabling plan;
    private final Cabling built;
    private final DeviceMatch devices;
    private final PortMatch ports;
    private final Pairing pairing;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Planned> unseen;
    private final List<Planned> nameless = new ArrayList<>();

    PlanCheck(Cabling plan, Cabling built) {
        this.plan = plan;
        this.built = built;
        devices = new DeviceMatch(plan, built);
        Map<Long, Adapter> byGuid = built.adapters().stream()
                .filter(one -> one.portGuid() != 0)
                .collect(Collectors.toMap(Adapter::portGuid, one -> one, (first, _) -> first));
        Map<CableEnd, Long> guids = plan.adapters().stream()
                .collect(Collectors.toMap(Adapter::end, Adapter::portGuid, (first, _) -> first));
        // An adapter that has no host's name on one side is known by its GUID.
        UnaryOperator<CableEnd> renamed = end -> Optional.ofNullable(
                        byGuid.get(guids.getOrDefault(end, plan.device(end).guid())))
                .map(Adapter::end)
                .filter(found -> isNameless(plan, end) || isNameless(built, found))
                .orElseGet(() -> new CableEnd(devices.of(end.device()), end.port(), null));
        List<ListedCable> written = plan.cables().stream()
                .filter(cable -> !plan.isInsideASwitch(cable))
                .map(plan::upward)
                .toList();
        List<ListedCable> cables =
                written.stream().map(cable -> cable.withEnds(renamed)).toList();
        ports = new PortMatch(
                plan.with(cables, Map.of()).byDevice(),
                built.byDevice(),
                device -> !built.device(CableEnd.on(device)).isSwitch());
        pairing = new Pairing(
                IntStream.range(0, cables.size())
                        .mapToObj(index -> new Planned(
                                written.get(index), cables.get(index).withEnds(ports::of)))
                        .toList(),
                built,
                devices::isPlanned);
        findMisplaced();
        Absences absences = new Absences(plan, built, pairing);
        findings.addAll(absences.findings());
        unseen = absences.unseen();
        findUnexpected();
        pairing.inPlace().stream()
                .filter(pair ->
                        pair.found().rate().isBelow(pair.planned().written().rate()))
                .forEach(pair -> findings.add(Finding.of(Kind.CABLING, "degraded")
                        .cable(pair.found()
                                .labelled(pair.planned().written().labels())
                                .plain())
                        .showing(new Figures.Degraded(
                                pair.found().rate().toString(),
                                pair.planned().written().rate().toString(),
                                true))));
        tellOfNames();
    }

    private static boolean isNameless(Cabling side, CableEnd end) {
        Device device = side.devices().get(end.device());
        return device != null && device.role() == Device.Role.ADAPTER;
    }

    /** An adapter with no name, in a host's port, may well be that host's. */
    private void findMisplaced() {
        List<CableMove> moves = new ArrayList<>();
        for (CableMatch pair : pairing.misplaced()) {
            boolean ofAHost = !plan.device(pair.planned().written().b()).isSwitch()
                    && !built.device(pair.found().b()).isSwitch();
            if (ofAHost
                    && (isNameless(built, pair.found().b())
                            || isNameless(plan, pair.planned().written().b()))) {
                nameless.add(pair.planned().reversed());
            } else {
                moves.add(new CableMove(
                        pair.planned().written(),
                        pair.found(),
                        pair.planned().cable().b()));
            }
        }
        findings.addAll(Misplacements.of(moves, built, true));
    }

    /** A host's cable to a switch that is not in the plan is of another network. */
    private void findUnexpected() {
        Map<String, String> plannedNames = plan.devices().keySet().stream()
                .collect(Collectors.toMap(devices::of, name -> name, (first, _) -> first));
        pairing.unclaimed()
                .filter(cable -> !cable.isLoose() && !built.isInsideASwitch(cable) && !built.isForManagement(cable))
                .map(built::upward)
                .filter(cable -> !pairing.isPlacedLoosely(cable.a().device()))
                .filter(cable -> (built.joinsSwitches(cable) ? cable.ends() : List.of(cable.b()))
                        .stream()
                                .anyMatch(end -> plan.listsAll(
                                        plannedNames.getOrDefault(end.device(), ""), built.joinsSwitches(cable))))
                .forEach(cable -> findings.add(Finding.of(Kind.CABLING, "unexpected")
                        .cable(cable.plain())
                        .showing(new Figures.NotPlanned(cable.plain()))));
    }

    private void tellOfNames() {
        Map<Boolean, List<CableEnd>> unmatched = ports.unmatched().stream()
                .collect(Collectors.partitioningBy(end -> built.device(end).isSwitch()));
        List<CableEnd> ofHosts = unmatched.getOrDefault(false, List.of());
        if (!ofHosts.isEmpty()) {
            notes.add("The plan's names for some NICs fit none of their hosts' own, so only the hosts were compared: "
                    + Figures.Some.of(ofHosts) + ".");
        }
        Set<String> planned = devices.guessed().isEmpty() ? Set.of() : namedSwitches(plan);
        Set<String> found = devices.guessed().isEmpty() ? Set.of() : namedSwitches(built);
        Map<Boolean, List<String>> guessed = devices.guessed().entrySet().stream()
                .collect(Collectors.partitioningBy(
                        names -> planned.contains(names.getKey()) && found.contains(names.getValue()),
                        Collectors.mapping(names -> names.getKey() + " for " + names.getValue(), Collectors.toList())));
        if (!guessed.getOrDefault(false, List.of()).isEmpty()) {
            notes.add("Some planned switches were known by what is plugged into them. The plan has "
                    + Figures.Some.of(guessed.getOrDefault(false, List.of())) + ".");
        }
        Figures.UnmatchedNames names = new Figures.UnmatchedNames(
                Figures.Some.of(unmatched.getOrDefault(true, List.of())),
                Figures.Some.of(guessed.getOrDefault(true, List.of())));
        if (names.ports().count() + names.switches().count() > 0) {
            // Where the other switches have their planned names, this is another switch, or one that is not set up.
            boolean odd = names.switches().count() > 0
                    && planned.stream()
                                    .filter(name -> found.contains(devices.of(name)))
                                    .count()
                            >= 2L * names.switches().count();
            FindingDraft draft = Finding.of(Kind.CABLING, "unmatched");
            findings.add((odd ? draft : draft.warning()).showing(names));
        }
    }

    /** Slurm's names for switches are its own. */
    private static Set<String> namedSwitches(Cabling side) {
        return side.cables().stream()
                .filter(cable -> !cable.isLoose())
                .flatMap(cable -> cable.devices().stream())
                .distinct()
                .map(name -> side.device(CableEnd.on(name)))
                .filter(device -> device.isSwitch() && !device.isNameless())
                .map(Device::name)
                .collect(Collectors.toSet());
    }

    List<Finding> findings() {
        return findings;
    }

    List<String> notes() {
        return notes;
    }

    /** Those that nothing shows to be there or not, in the fabric's terms and with their hosts first. */
    List<Planned> unchecked() {
        return Stream.concat(nameless.stream(), unseen.stream()).toList();
    }

    /** As the plan has them. */
    List<ListedCable> notPaired() {
        return pairing.open().stream()
                .map(Planned::written)
                .filter(cable -> !pairing.isPlacedLoosely(cable.a().device()))
                .toList();
    }

    /** Whether the fabric's files are of a sort that could have shown it. */
    boolean couldBeSeen(Planned one) {
        return !pairing.isPlacedLoosely(one.cable().a().device())
                && !plan.isForManagement(one.written())
                && !(plan.joinsSwitches(one.written())
                        ? built.withAllSwitchCables().isEmpty()
                        : built.withAllHostCables().isEmpty()
                                && !built.withAllSwitchCables().isEmpty());
    }

    /** Those of which the plan does not say, or not intelligibly, which NIC goes where. */
    Set<String> hostsWithUnmatchedNics() {
        return pairing.inPlace().stream()
                .map(pair -> pair.planned().cable().a())
                .filter(end -> end.port() == null)
                .map(CableEnd::device)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Whether it is a cable of a host that is there, to a switch of which nothing is known. */
    boolean leavesAHostInDoubt(Planned one) {
        return !plan.joinsSwitches(one.written())
                && built.devices().containsKey(one.cable().a().device())
                && !PortName.of(String.valueOf(one.written().a().port())).isOnboard()
                && !one.written().isLoose()
                && !built.devices().containsKey(one.cable().b().device());
    }

    boolean checkedAny() {
        return !pairing.inPlace().isEmpty() || findings.stream().anyMatch(finding -> finding.ends() != null);
    }

    /** The cables for which the plan gives a rate. */
    Set<ListedCable> withAPlannedRate() {
        return pairing.inPlace().stream()
                .filter(pair -> pair.planned().written().rate().gigabits() > 0
                        || pair.found().rate().isBelow(pair.planned().written().rate()))
                .map(CableMatch::listed)
                .collect(Collectors.toCollection(() -> Collections.newSetFromMap(new IdentityHashMap<>())));
    }

    /** The fabric's cables in their order, each with the labels of the one that it was laid for, and if in its place its addresses. */
    List<ListedCable> labelled() {
        IdentityHashMap<ListedCable, ListedCable> better = new IdentityHashMap<>();
        pairing.misplaced()
                .forEach(pair -> better.put(
                        pair.listed(),
                        pair.found().labelled(pair.planned().written().labels())));
        for (CableMatch pair : pairing.inPlace()) {
            ListedCable written = pair.planned().written();
            ListedCable found = pair.found();
            better.put(
                    pair.listed(),
                    pair.listed().isLoose()
                            ? found
                            : new ListedCable(
                                            addressed(found.a(), written.a()),
                                            addressed(found.b(), written.b()),
                                            found.rate(),
                                            found.labels(),
                                            found.source())
                                    .labelled(written.labels()));
        }
        return built.cables().stream()
                .map(cable -> better.getOrDefault(cable, cable))
                .toList();
    }

    private static CableEnd addressed(CableEnd found, CableEnd planned) {
        return found.or(new CableEnd(found.device(), null, planned.address()));
    }
}

package linkproof.cabling;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import linkproof.topology.CableEnd;
import linkproof.topology.Cabling;
import linkproof.topology.ListedCable;
import org.jspecify.annotations.Nullable;

/** Pairs each planned cable with the one that was laid for it: in its place, or else with one end, or at least its devices, right. */
final class Pairing {
    private final Cabling built;
    private final Map<CableEnd, ListedCable> byPlug = new HashMap<>();
    private final Map<String, List<ListedCable>> byDevices = new HashMap<>();
    private final Map<String, Deque<ListedCable>> ofHosts = new HashMap<>();
    private final Set<ListedCable> claimed = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> placedLoosely = new HashSet<>();
    private final List<CableMatch> inPlace = new ArrayList<>();
    private final List<CableMatch> misplaced = new ArrayList<>();
    private final List<Planned> open;

    /** A cable as the plan has it, and its ends in the fabric's terms. */
    record Planned(ListedCable written, ListedCable cable) {
        Planned reversed() {
            return new Planned(written.reversed(), cable.reversed());
        }
    }

    /**
     * Of a cable that is misplaced, the first end of both is the one that is right.
     *
     * @param listed the cable that was found, whichever way round the fabric has it
     */
    record CableMatch(Planned planned, ListedCable found, ListedCable listed) {}

    /**
     * @param planned each with its host first, if it has one
     * @param isPlanned whether a device of the fabric is in the plan
     */
    Pairing(List<Planned> planned, Cabling built, Predicate<String> isPlanned) {
        this.built = built;
        for (ListedCable cable : built.cables()) {
            byDevices.computeIfAbsent(cable.between(), _ -> new ArrayList<>(1)).add(cable);
            cable.ends().stream().filter(end -> end.port() != null).forEach(end -> byPlug.put(end.plug(), cable));
        }
        open = new ArrayList<>(planned);
        settle(one -> placeAmong(
                one,
                one.cable.ends().stream()
                        .map(byPlug::get)
                        .filter(Objects::nonNull)
                        .toList()));
        settle(one -> placeAmong(one, between(one)));
        unclaimed()
                .filter(cable ->
                        !built.joinsSwitches(cable) && cable.devices().stream().allMatch(isPlanned))
                .forEach(
                        cable -> ofHosts.computeIfAbsent(built.upward(cable).a().device(), _ -> new ArrayDeque<>())
                                .add(cable));
        settle(one -> move(one, byPlug.get(one.cable.a())));
        settle(one -> move(one.reversed(), byPlug.get(one.cable.b())));
        settle(one ->
                !one.cable.isLoose() && between(one).stream().anyMatch(other -> !other.isLoose() && move(one, other)));
        settle(this::moveByItsHost);
    }

    private void settle(Predicate<Planned> settles) {
        List<Planned> rest = open.stream().filter(settles.negate()).toList();
        open.clear();
        open.addAll(rest);
    }

    private List<ListedCable> between(Planned one) {
        return byDevices.getOrDefault(one.cable.between(), List.of());
    }

    /** A loose cable stands for all between its devices. */
    private boolean placeAmong(Planned one, List<ListedCable> candidates) {
        List<CableMatch> fitting = new ArrayList<>(1);
        for (ListedCable listed : candidates) {
            ListedCable way = fits(one.cable.a(), listed.a()) ? listed : listed.reversed();
            if ((fitting.isEmpty() || one.written.isLoose())
                    && (listed.isLoose() || !claimed.contains(listed))
                    && fits(one.cable.a(), way.a())
                    && fits(one.cable.b(), way.b())) {
                fitting.add(new CableMatch(one, way, listed));
            }
        }
        for (CableMatch pair : fitting) {
            claimed.add(pair.listed);
            inPlace.add(pair);
            if (one.written.isLoose() || pair.listed.isLoose()) {
                placedLoosely.add(one.cable.a().device());
            }
        }
        return !fitting.isEmpty();
    }

    private static boolean fits(CableEnd planned, CableEnd found) {
        return planned.device().equals(found.device())
                && (planned.port() == null
                        || found.port() == null
                        || planned.port().equals(found.port()));
    }

    private boolean move(Planned one, @Nullable ListedCable listed) {
        if (listed == null || !claimed.add(listed)) {
            return false;
        }
        misplaced.add(new CableMatch(one, listed.from(one.cable.a().device()), listed));
        return true;
    }

    /** Where one side does not name the host's NIC, any that is not accounted for may be the one. */
    private boolean moveByItsHost(Planned one) {
        String host = one.cable.a().device();
        Deque<ListedCable> spare = ofHosts.getOrDefault(host, new ArrayDeque<>());
        spare.removeIf(claimed::contains);
        boolean comparable = !one.written.isLoose()
                || built.devices().containsKey(one.cable.b().device());
        return comparable
                && spare.stream()
                        .filter(listed -> fits(one.cable.a(), listed.from(host).a()))
                        .findFirst()
                        .filter(listed -> move(one, listed))
                        .isPresent();
    }

    List<CableMatch> inPlace() {
        return inPlace;
    }

    List<CableMatch> misplaced() {
        return misplaced;
    }

    /** The planned cables for which none was found. */
    List<Planned> open() {
        return open;
    }

    Stream<ListedCable> unclaimed() {
        return built.cables().stream().filter(cable -> !claimed.contains(cable));
    }

    /** Whether one side says only that the host is on a switch that is right for one of its NICs. */
    boolean isPlacedLoosely(String host) {
        return placedLoosely.contains(host);
    }
}

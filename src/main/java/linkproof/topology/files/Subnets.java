package linkproof.topology.files;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import linkproof.topology.Adapter;
import linkproof.topology.CableEnd;
import linkproof.topology.Device.Role;
import linkproof.topology.DeviceNames;
import linkproof.topology.LinkRate;
import linkproof.topology.ListedCable;
import linkproof.topology.Source;
import org.jspecify.annotations.Nullable;

/** The cables that InfiniBand's tools found. Devices are named once all files are read, since a name must be theirs alone. */
final class Subnets {
    /** A managed switch describes itself as {@code MF0;NAME:MODEL/U1}, with a module before the chip in a director. */
    private static final Pattern MANAGED = Pattern.compile("(?i)MF\\d;([^:]++):[^/]*+(.*?)(?:/U1)?");

    private static final Pattern HOST_AND_CARD =
            Pattern.compile("(?i)(?!localhost|\\(none\\)|MT\\d{4})([\\w.-]++)(?:\\s++(\\S*\\d\\S*))?");

    private final Listing listing;
    private final List<IbLink> links = new ArrayList<>();

    /**
     * One end of a cable.
     *
     * @param guid of a switch, or of an adapter's port; 0 where the file lacks it
     * @param cardGuid of an adapter, or 0
     */
    record IbPort(
            boolean onASwitch, long guid, long cardGuid, String description, int number, int lid, boolean severalLids) {
        static IbPort ofSwitch(long guid, String description, int number) {
            return new IbPort(true, guid, 0, description, number, 0, false);
        }

        /** What tells its device from one with the same description. */
        private long identity() {
            return guid != 0 ? guid : lid;
        }
    }

    private record IbLink(IbPort near, IbPort far, LinkRate rate, Source source) {}

    Subnets(Listing listing) {
        this.listing = listing;
    }

    int size() {
        return links.size();
    }

    /** An adapter that is not the near end is only named. */
    void add(IbPort near, IbPort far, LinkRate rate, Source source) {
        listing.requireRoom(links.size(), source);
        links.add(new IbLink(near, far, rate, source));
    }

    void finish() {
        Map<String, Optional<CableEnd>> described = new HashMap<>();
        Function<IbPort, Optional<CableEnd>> wanted = port -> described.computeIfAbsent(
                (port.onASwitch ? "" : port.number) + " " + port.description, _ -> describedAs(port));
        Map<CableEnd, Long> owners = new HashMap<>();
        Set<CableEnd> shared = new HashSet<>();
        links.stream()
                .flatMap(link -> Stream.of(link.near, link.far))
                .forEach(port -> wanted.apply(port)
                        .map(Subnets::folded)
                        .filter(name -> owners.computeIfAbsent(name, _ -> port.identity()) != port.identity())
                        .ifPresent(shared::add));
        Function<IbPort, CableEnd> named =
                port -> end(port, wanted.apply(port).filter(name -> !shared.contains(folded(name))));
        Map<String, Set<String>> witnesses = new HashMap<>();
        for (IbLink link : links) {
            CableEnd near = named.apply(link.near);
            CableEnd far = named.apply(link.far);
            listing.add(new ListedCable(near, far, link.rate, Map.of(), link.source));
            IbPort own = link.near;
            if (!own.onASwitch && link.far.onASwitch) {
                listing.add(new Adapter(own.cardGuid, own.number, own.guid, own.lid, own.severalLids, near, far));
            }
            witnesses
                    .computeIfAbsent(link.source.file(), _ -> new HashSet<>())
                    .add((own.onASwitch ? near : far).device());
        }
        witnesses.forEach(listing::witnessedBy);
    }

    /** A switch by its name alone, and an adapter by its host and card. */
    private static Optional<CableEnd> describedAs(IbPort port) {
        if (port.onASwitch) {
            Matcher managed = MANAGED.matcher(port.description);
            return Optional.of(managed.matches() ? managed.group(1) + managed.group(2) : port.description)
                    .filter(name -> !name.isEmpty())
                    .map(CableEnd::on);
        }
        return Optional.of(HOST_AND_CARD.matcher(port.description))
                .filter(Matcher::matches)
                .map(name -> new CableEnd(
                        name.group(1),
                        name.group(2) == null
                                ? Integer.toString(port.number)
                                : name.group(2) + (port.number > 1 ? ":" + port.number : ""),
                        null));
    }

    private static CableEnd folded(CableEnd name) {
        return new CableEnd(DeviceNames.fold(name.device()), name.port(), null);
    }

    private CableEnd end(IbPort port, Optional<CableEnd> own) {
        String device = own.map(CableEnd::device)
                .orElseGet(() -> (port.description
                                + (port.guid == 0 ? " LID " + port.lid : " 0x%016x".formatted(port.guid)))
                        .strip());
        if (port.onASwitch) {
            listing.state(device, Role.SWITCH);
            listing.identify(device, port.guid);
        } else {
            listing.state(
                    device,
                    port.description.contains("Aggregation Node")
                            ? Role.AGGREGATION_NODE
                            : own.isPresent() ? Role.HOST : Role.ADAPTER);
        }
        return new CableEnd(device, own.map(CableEnd::port).orElse(Integer.toString(port.number)), null);
    }

    static long hex(@Nullable String digits) {
        return digits == null ? 0 : Long.parseUnsignedLong(digits, 16);
    }

    static int number(@Nullable String digits) {
        return digits == null ? 0 : Integer.parseInt(digits);
    }
}

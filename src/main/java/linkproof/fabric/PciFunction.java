package linkproof.fabric;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A device's folder on the PCI bus. It lies inside the folders of the bridges above it. */
record PciFunction(SysfsFolder folder) {
    private static final Pattern ADDRESS = Pattern.compile("\\p{XDigit}{4,}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.[0-7]");
    private static final Pattern SPEED = Pattern.compile("^(\\d+(?:\\.\\d+)?) GT/s");
    private static final int MOST_LANES = 32;

    /** The bridges of QEMU, Amazon, VMware and Google are emulated, and the link that they report is made up. */
    private static final Set<String> HYPERVISORS = Set.of("0x1b36", "0x1d0f", "0x15ad", "0x1ae0");

    /** The function behind a NIC's {@code device} link. Virtio devices and subfunctions sit one level below it. */
    static Optional<PciFunction> of(SysfsFolder nic) {
        return Stream.of("device", "device/..")
                .flatMap(link -> nic.follow(link).stream())
                .filter(device -> isAddress(device.name()))
                .findFirst()
                .map(PciFunction::new);
    }

    /** Those whose class, such as {@code 0x020700}, fits a regular expression. */
    static List<PciFunction> ofClass(SysfsFolder root, String classes) {
        SysfsFolder devices = root.in("sys/bus/pci/devices");
        Predicate<String> fits = Pattern.compile(classes).asMatchPredicate();
        return devices.list().stream()
                .sorted()
                .filter(address -> devices.text(address + "/class").filter(fits).isPresent())
                .flatMap(address -> devices.follow(address).stream())
                .map(PciFunction::new)
                .toList();
    }

    static boolean isAddress(String name) {
        return ADDRESS.matcher(name).matches();
    }

    String address() {
        return folder.name();
    }

    String vendor() {
        return folder.text("vendor").orElse("");
    }

    String deviceClass() {
        return folder.text("class").orElse("");
    }

    Optional<String> driver() {
        return folder.linkText("driver").map(target -> target.substring(target.lastIndexOf('/') + 1));
    }

    /** The physical function, if this is a virtual one and the node can see its parent. */
    Optional<PciFunction> parent() {
        return folder.follow("physfn").map(PciFunction::new);
    }

    PciFunction physical() {
        return parent().orElse(this);
    }

    Optional<Integer> numaNode() {
        return folder.number("numa_node").map(Long::intValue);
    }

    /** A virtual function has no link of its own, and reports a width of 0. */
    Pcie describe() {
        PciFunction link = physical();
        return new Pcie(
                address(),
                link.width("current").orElse(null),
                link.width("max").orElse(null),
                link.speed("current").orElse(null),
                link.speed("max").orElse(null),
                parent().map(PciFunction::address).orElse(null),
                links(),
                List.of());
    }

    Candidate.Card card(List<PciFunction> gpus) {
        PciFunction card = physical();
        return new Candidate.Card(
                Pcie.slot(card.address()),
                card.folder.text("device").map(id -> card.vendor() + ":" + id).orElse(null),
                PcieLink.bitsPerSecond(
                        card.width("max").orElse(0), card.speed("max").orElse(0.0)),
                card.wayUp().stream()
                        .skip(1)
                        .filter(bridge ->
                                gpus.stream().anyMatch(gpu -> gpu.folder.path().startsWith(bridge.folder.path())))
                        .map(PciFunction::address)
                        .findFirst()
                        .orElse(null));
    }

    /** A link joins a device to the port above it. A switch is two bridges in a row, with no link between them. */
    List<PcieLink> links() {
        List<PciFunction> wayUp = physical().wayUp();
        List<PcieLink> links = new ArrayList<>();
        for (int lower = 0; lower < wayUp.size(); lower += 2) {
            link(wayUp.subList(lower, Math.min(lower + 2, wayUp.size())).stream()
                            .filter(end -> end.equals(wayUp.getFirst()) || !HYPERVISORS.contains(end.vendor()))
                            .toList())
                    .ifPresent(links::add);
        }
        return links;
    }

    private static Optional<PcieLink> link(List<PciFunction> ends) {
        return least(ends, end -> end.width("current"))
                .flatMap(width -> least(ends, end -> end.speed("current"))
                        .map(speed -> new PcieLink(
                                ends.getFirst().address(),
                                width,
                                speed,
                                least(ends, end -> end.width("max")).orElse(width),
                                least(ends, end -> end.speed("max")).orElse(speed))));
    }

    private static <T extends Comparable<T>> Optional<T> least(
            List<PciFunction> ends, Function<PciFunction, Optional<T>> property) {
        return ends.stream().flatMap(end -> property.apply(end).stream()).min(Comparator.naturalOrder());
    }

    /** This function, then each bridge up to the root. */
    private List<PciFunction> wayUp() {
        return Stream.iterate(
                        folder,
                        at -> isAddress(at.name()),
                        at -> new SysfsFolder(at.in("..").path().normalize()))
                .map(PciFunction::new)
                .toList();
    }

    private Optional<Integer> width(String which) {
        return folder.number(which + "_link_width")
                .filter(lanes -> lanes > 0 && lanes <= MOST_LANES)
                .map(Long::intValue);
    }

    private Optional<Double> speed(String which) {
        return folder.find(which + "_link_speed", SPEED).map(Double::valueOf);
    }
}

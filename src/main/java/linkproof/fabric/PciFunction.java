package linkproof.fabric;

import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A NIC's folder on the PCI bus. */
record PciFunction(Folder folder) {
    private static final Pattern ADDRESS = Pattern.compile("\\p{XDigit}{4,}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.[0-7]");
    private static final Pattern SPEED = Pattern.compile("^(\\d+(?:\\.\\d+)?) GT/s");
    private static final int MOST_LANES = 32;

    /** The function behind a NIC's {@code device} link. Virtio devices and subfunctions sit one level below it. */
    static Optional<PciFunction> of(Folder nic) {
        return Stream.of("device", "device/..")
                .flatMap(link -> nic.follow(link).stream())
                .filter(device -> ADDRESS.matcher(device.name()).matches())
                .findFirst()
                .map(PciFunction::new);
    }

    /** The physical function, if this is a virtual one and the node can see its parent. */
    Optional<PciFunction> parent() {
        return folder.follow("physfn").map(PciFunction::new);
    }

    Optional<Integer> numaNode() {
        return folder.number("numa_node").map(Long::intValue);
    }

    /** A virtual function has no link of its own, and reports a width of 0. */
    Nic.Pcie describe() {
        PciFunction link = parent().orElse(this);
        return new Nic.Pcie(
                folder.name(),
                link.width("current_link_width"),
                link.width("max_link_width"),
                link.speed("current_link_speed"),
                link.speed("max_link_speed"));
    }

    private @Nullable Integer width(String file) {
        return folder.number(file)
                .filter(lanes -> lanes > 0 && lanes <= MOST_LANES)
                .map(Long::intValue)
                .orElse(null);
    }

    private @Nullable Double speed(String file) {
        return folder.find(file, SPEED).map(Double::valueOf).orElse(null);
    }
}

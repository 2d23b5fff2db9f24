package linkproof.fabric;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Gpu.Distance;

/** A node's GPUs as sysfs shows them, and which of them each NIC works with. It loads no GPU library. */
public final class Gpus {
    private static final Map<String, Memory> VENDORS = Map.of("0x10de", Memory.CUDA, "0x1002", Memory.ROCM);

    /** Display controllers and processing accelerators. */
    private static final String CLASSES = "0x(03|12).*";

    private static final String COMPUTE_CLASSES = "0x(0302|0380|1200).*";

    /** The signs by which UCX knows that a NIC can reach GPU memory. */
    private static final Map<Memory, List<String>> PEER_MEMORY = Map.of(
            Memory.CUDA,
            List.of(
                    "sys/kernel/mm/memory_peers/nv_mem/version",
                    "sys/module/nvidia_peermem/version",
                    "sys/module/nv_peer_mem/version"),
            Memory.ROCM,
            List.of("dev/kfd"));

    private record Match(int rail, Gpu gpu, long hops) {}

    private final SysfsFolder root;

    Gpus(SysfsFolder root) {
        this.root = root;
    }

    public static Gpus local() {
        return new Gpus(new SysfsFolder(Path.of("/")));
    }

    /** The kind of memory that most of this node's GPUs have. */
    public Optional<Memory> kind() {
        return Stream.of(Memory.CUDA, Memory.ROCM)
                .filter(kind -> !addresses(kind).isEmpty())
                .max(Comparator.comparingInt(kind -> addresses(kind).size()));
    }

    public boolean hasPeerMemory(Memory kind) {
        return PEER_MEMORY.getOrDefault(kind, List.of()).stream().anyMatch(root::has);
    }

    /** The NICs, each with its nearest GPU if the node has any. */
    List<Nic> nearest(List<Nic> nics) {
        return kind().map(kind -> nearest(nics, addresses(kind))).orElse(nics);
    }

    /**
     * The NICs, each with the nearest of these GPUs. Among equally near ones it takes the one with the fewest NICs, and
     * the NICs that have a GPU close by choose first.
     */
    public List<Nic> nearest(List<Nic> nics, List<String> addresses) {
        Comparator<Match> byNearness =
                Comparator.comparing((Match match) -> match.gpu.distance()).thenComparingLong(Match::hops);
        List<List<Match>> choices = IntStream.range(0, nics.size())
                .mapToObj(rail -> addresses.stream()
                        .map(address -> match(rail, nics.get(rail), address))
                        .sorted(byNearness)
                        .toList())
                .sorted(Comparator.comparing(List::getFirst, byNearness))
                .toList();
        List<Nic> paired = new ArrayList<>(nics);
        Map<String, Integer> load = new HashMap<>();
        for (List<Match> candidates : choices) {
            Match best = candidates.stream()
                    .min(byNearness.thenComparingInt(match -> load.getOrDefault(match.gpu.address(), 0)))
                    .orElseThrow();
            load.merge(best.gpu.address(), 1, Integer::sum);
            paired.set(best.rail, nics.get(best.rail).withGpu(best.gpu));
        }
        return paired;
    }

    /**
     * The NICs with the GPUs that the user named.
     *
     * @param names PCI addresses or ordinals: one for each NIC in rail order, or one for all
     * @param addresses the GPUs that the driver shows, by ordinal
     */
    public List<Nic> named(List<Nic> nics, List<String> names, List<String> addresses) {
        if (names.size() != 1 && names.size() != nics.size()) {
            throw new Refusal("--gpus names " + names.size() + " GPUs for " + nics.size()
                    + " NICs. Give one for each NIC in rail order, or one for all.");
        }
        return IntStream.range(0, nics.size())
                .mapToObj(rail -> {
                    String address = find(names.get(rail % names.size()), addresses);
                    return nics.get(rail).withGpu(match(rail, nics.get(rail), address).gpu);
                })
                .toList();
    }

    private static String find(String name, List<String> addresses) {
        // nvidia-smi prints a domain of eight digits, and lspci often none.
        String address = name.toLowerCase(Locale.ROOT).replaceFirst("^0+(?=\\p{XDigit}{4}:)", "");
        return IntStream.range(0, addresses.size())
                .filter(ordinal -> name.equals(Integer.toString(ordinal))
                        || addresses.get(ordinal).equals(address)
                        || addresses.get(ordinal).equals("0000:" + address))
                .mapToObj(addresses::get)
                .findFirst()
                .orElseThrow(() -> new Refusal("--gpus names " + name + ", and the driver shows only "
                        + String.join(", ", addresses) + ". Give one of those, or its position from 0."));
    }

    private Match match(int rail, Nic nic, String address) {
        Optional<PciPlace> here = Optional.ofNullable(nic.pcie()).flatMap(pcie -> PciPlace.of(root, pcie.address()));
        return here.flatMap(place -> PciPlace.of(root, address)
                        .map(there -> new Match(
                                rail,
                                new Gpu(
                                        address,
                                        place.distanceTo(there),
                                        place.redirectingBridgeTo(there).orElse(null)),
                                place.hopsTo(there))))
                .orElse(new Match(rail, new Gpu(address, Distance.UNKNOWN, null), 0));
    }

    /** Every GPU and accelerator of any maker. A plain display controller counts only if it is NVIDIA's or AMD's. */
    List<PciFunction> all() {
        return PciFunction.ofClass(root, CLASSES).stream()
                .filter(gpu ->
                        VENDORS.containsKey(gpu.vendor()) || gpu.deviceClass().matches(COMPUTE_CLASSES))
                .toList();
    }

    private List<String> addresses(Memory kind) {
        return all().stream()
                .filter(gpu -> VENDORS.get(gpu.vendor()) == kind)
                .map(PciFunction::address)
                .toList();
    }
}

package linkproof.run;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Nic;
import linkproof.fabric.NicPattern;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.preset.ListedPair.ListedEnd;
import linkproof.preset.Preset;

/** Stands in for an inventory where there is no cluster to ask. Hosts and NICs that the settings name are in it. */
public final class ImaginedNodes {
    private final Preset preset;

    public ImaginedNodes(Preset preset) {
        this.preset = preset;
    }

    public List<String> hosts(int count) {
        Stream<String> named = Stream.concat(
                        preset.settings().find(Keys.ONLY).orElse(List.of()).stream(), listed().map(ListedEnd::host))
                .filter(host -> !host.matches("\\d+"));
        return padded(named, "node", count);
    }

    /** How many NICs the settings imply for each node, and at least one. */
    public int nicsPerNode() {
        return preset.settings()
                .find(Keys.EXPECT_NICS)
                .orElseGet(() -> Math.max(1, (int) namedNics().distinct().count()));
    }

    public List<Node> nodes(List<String> hosts, int nicsPerNode) {
        List<Nic> nics = padded(namedNics(), "nic", nicsPerNode).stream()
                .map(name -> Nic.named(name, Nic.State.UP, null))
                .toList();
        return IntStream.range(0, hosts.size())
                .mapToObj(rank -> Node.of(rank, hosts.get(rank), nics))
                .toList();
    }

    private Stream<String> namedNics() {
        Stream<String> chosen = preset.settings().find(Keys.NICS).orElse(List.of()).stream()
                .filter(name -> !new NicPattern(name).isGlob());
        return Stream.concat(chosen, listed().flatMap(place -> Stream.ofNullable(place.nic())));
    }

    private Stream<ListedEnd> listed() {
        return preset.stages().stream()
                .flatMap(stage -> stage.settings().find(Keys.PAIR_LIST).orElse(List.of()).stream())
                .flatMap(pair -> Stream.of(pair.src(), pair.dst()));
    }

    private static List<String> padded(Stream<String> named, String prefix, int count) {
        return Stream.of(named, IntStream.range(0, count).mapToObj(index -> prefix + index))
                .flatMap(Function.identity())
                .distinct()
                .limit(count)
                .toList();
    }
}

package linkproof.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Topology;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.ListedPair;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.schedule.Listed;
import linkproof.schedule.Partners;
import linkproof.schedule.Recheck;
import linkproof.schedule.Schedule;
import linkproof.schedule.Tournament;
import linkproof.schedule.Transfer;

/** Turns stages into schedules. It needs only the names and the number of the nodes and their NICs. */
final class Scheduler {
    private final List<Node> nodes;
    private final int nics;
    private final Topology topology;
    private final Directory directory;
    private final Optional<Recheck> recheck;

    Scheduler(List<Node> nodes, Settings run, Topology topology) {
        this.nodes = nodes;
        this.topology = topology;
        nics = nodes.getFirst().nics().size();
        directory = new Directory(nodes);
        recheck = run.find(Keys.ONLY).flatMap(hosts -> recheck(hosts, run.get(Keys.SEED)));
    }

    /** Empty where every host is named, which leaves nothing to narrow. */
    private Optional<Recheck> recheck(List<String> hosts, int seed) {
        Set<Integer> repaired = hosts.stream()
                .flatMap(host -> directory.ranks(host, Keys.ONLY.flag()).stream())
                .collect(Collectors.toSet());
        List<Node> others =
                nodes.stream().filter(node -> !repaired.contains(node.rank())).toList();
        List<Node> whole = others.stream()
                .filter(node -> node.lost() == null && node.nics().stream().allMatch(Nic::isUp))
                .toList();
        List<Integer> candidates =
                (whole.isEmpty() ? others : whole).stream().map(Node::rank).toList();
        return others.isEmpty()
                ? Optional.empty()
                : Optional.of(Recheck.draw(repaired.stream().sorted().toList(), candidates, seed));
    }

    Schedule schedule(Stage stage) {
        Schedule schedule = recheck.map(some -> narrowed(stage, some)).orElseGet(() -> whole(stage));
        if (schedule.transferCount() == 0) {
            throw new Refusal(
                    "The stage " + stage.name() + " has no pair to measure. It needs two nodes, or two NICs.");
        }
        return schedule;
    }

    private Schedule whole(Stage stage) {
        Settings settings = stage.settings();
        boolean parallel = settings.get(Keys.PARALLEL);
        return switch (stage.pattern()) {
            case TOURNAMENT ->
                new Tournament(
                        nodes.size(),
                        nics,
                        settings.get(Keys.PAIRS),
                        new Tournament.Pace(
                                parallel, settings.find(Keys.NICS_AT_ONCE).orElse(parallel ? nics : 1)),
                        settings.get(Keys.SAME_NODE));
            case PARTNERS ->
                new Partners(
                        nodes,
                        settings.get(Keys.PARTNERS),
                        settings.get(Keys.PAIRS),
                        settings.get(Keys.SEED),
                        topology);
            case PAIRS ->
                new Listed(
                        settings.get(Keys.PAIR_LIST).stream()
                                .flatMap(pair -> transfers(pair, settings).stream())
                                .toList(),
                        parallel);
        };
    }

    private Schedule narrowed(Stage stage, Recheck some) {
        List<Transfer> outward = some.transfers(nics, stage.settings().get(Keys.PAIRS));
        return new Listed(
                Stream.concat(outward.stream(), outward.stream().map(Transfer::reversed))
                        .toList(),
                !stage.isSerial());
    }

    private List<Transfer> transfers(ListedPair pair, Settings settings) {
        String flag = Keys.PAIR_LIST.flag();
        int src = directory.rank(pair.src().host(), flag);
        int dst = directory.rank(pair.dst().host(), flag);
        String srcNic = pair.src().nic();
        String dstNic = pair.dst().nic();
        List<Transfer> transfers = srcNic == null || dstNic == null
                ? settings.get(Keys.PAIRS).between(src, dst, nics)
                : List.of(new Transfer(directory.port(src, srcNic, flag), directory.port(dst, dstNic, flag)));
        boolean tcp = settings.get(Keys.TRANSPORT) == Transport.TCP;
        if (src == dst && (tcp || transfers.stream().anyMatch(one -> one.src().equals(one.dst())))) {
            throw new Refusal(flag + " pairs " + pair.src().host() + " with itself. "
                    + "That takes two different NICs and RDMA, or the bytes would cross no link.");
        }
        return transfers;
    }
}

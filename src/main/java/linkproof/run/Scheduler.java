package linkproof.run;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.preset.Keys;
import linkproof.preset.ListedPair;
import linkproof.preset.Settings;
import linkproof.preset.Stage;
import linkproof.schedule.AllToAll;
import linkproof.schedule.BothWays;
import linkproof.schedule.Fan;
import linkproof.schedule.ListedTransfers;
import linkproof.schedule.OnRanks;
import linkproof.schedule.Pairs;
import linkproof.schedule.Partners;
import linkproof.schedule.Recheck;
import linkproof.schedule.Ring;
import linkproof.schedule.Schedule;
import linkproof.schedule.Step;
import linkproof.schedule.Tournament;
import linkproof.schedule.Tournament.Pace;
import linkproof.schedule.Transfer;
import linkproof.topology.Topology;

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
        Schedule schedule = recheck.map(some -> narrowed(stage, some)).orElseGet(() -> among(nodes.size(), stage));
        if (schedule.transferCount() == 0) {
            throw new Refusal(
                    "The stage " + stage.name() + " has no pair to measure. It needs two nodes, or two NICs.");
        }
        return schedule;
    }

    private Schedule among(int count, Stage stage) {
        Settings settings = stage.settings();
        Pairs pairs = settings.get(Keys.PAIRS);
        return switch (stage.pattern()) {
            case TOURNAMENT -> tournament(settings);
            case PARTNERS -> partners(settings);
            case PAIRS ->
                listed(
                        stage,
                        settings.get(Keys.PAIR_LIST).stream().flatMap(pair -> transfers(pair, settings).stream()));
            case RING -> new Ring(count, nics);
            case ALLTOALL -> new AllToAll(count, nics, pairs);
            case INCAST -> Fan.incast(count, nics, pairs);
            case OUTCAST -> Fan.outcast(count, nics, pairs);
        };
    }

    private Schedule narrowed(Stage stage, Recheck some) {
        if (stage.pattern().isCollective()) {
            return new OnRanks(among(some.ranks().size(), stage), some.ranks());
        }
        List<Transfer> outward = some.transfers(nics, stage.settings().get(Keys.PAIRS));
        return listed(stage, new Step(outward).bothWays().transfers().stream());
    }

    private Schedule tournament(Settings settings) {
        boolean parallel = settings.get(Keys.PARALLEL);
        Pace pace = new Pace(parallel, settings.find(Keys.NICS_AT_ONCE).orElse(parallel ? nics : 1));
        Tournament tournament =
                new Tournament(nodes.size(), nics, settings.get(Keys.PAIRS), pace, settings.get(Keys.SAME_NODE));
        return settings.get(Keys.BIDIRECTIONAL) ? BothWays.of(tournament) : tournament;
    }

    private Schedule partners(Settings settings) {
        Partners partners = new Partners(
                nodes, settings.get(Keys.PARTNERS), settings.get(Keys.PAIRS), settings.get(Keys.SEED), topology);
        return settings.get(Keys.BIDIRECTIONAL) ? BothWays.of(partners) : partners;
    }

    private static Schedule listed(Stage stage, Stream<Transfer> transfers) {
        return stage.settings().get(Keys.BIDIRECTIONAL)
                ? BothWays.of(
                        new ListedTransfers(transfers.map(Transfer::unordered).toList(), !stage.isSerial()))
                : new ListedTransfers(transfers.toList(), !stage.isSerial());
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
        boolean tcp = settings.get(Keys.TRANSPORT) != Transport.RDMA;
        if (src == dst && (tcp || transfers.stream().anyMatch(one -> one.src().equals(one.dst())))) {
            throw new Refusal(flag + " pairs " + pair.src().host() + " with itself. "
                    + "That takes two different NICs and RDMA, or the bytes would cross no link.");
        }
        return transfers;
    }
}

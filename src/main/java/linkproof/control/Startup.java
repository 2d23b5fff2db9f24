package linkproof.control;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import linkproof.Installation;
import linkproof.Words;
import linkproof.fabric.Nic;
import linkproof.fabric.NicChoice;
import linkproof.fabric.Node;
import linkproof.fabric.NodeSurvey;
import linkproof.fabric.Transport;
import linkproof.protocol.EngineSpec;
import linkproof.protocol.IncidentKind;
import linkproof.protocol.Message;
import linkproof.protocol.Message.Hello;
import linkproof.protocol.Message.Open;
import linkproof.protocol.Message.Opened;
import linkproof.protocol.Message.Refused;
import linkproof.protocol.Message.Surveyed;
import linkproof.protocol.Message.TakeSurvey;
import linkproof.record.Phase;
import linkproof.units.Durations;

/** The coordinator's dealings with all ranks at once: joining, taking the inventory and starting the engines. */
public final class Startup {
    private final RankTable rankTable;
    private final PhaseTimes times;

    Startup(RankTable rankTable, PhaseTimes times) {
        this.rankTable = rankTable;
        this.times = times;
    }

    /**
     * Waits for the ranks. One that does not come in time is lost.
     *
     * @param allowMissing whether a rank that cannot take part is lost too; otherwise it refuses the run
     */
    public void join(Duration timeout, boolean allowMissing) {
        rankTable.allowMissing(allowMissing);
        long began = rankTable.nanoTime();
        Map<Integer, Message> greetings = times.during(
                Phase.JOIN,
                () -> rankTable.await(
                        rankTable.liveRanks(),
                        rankTable.joinPatience(timeout),
                        "did not join within " + Durations.format(timeout)));
        greetings.keySet().removeIf(rankTable::isLost);
        double waited = (rankTable.nanoTime() - began) / 1e9;
        greetings.keySet().stream()
                .reduce((_, later) -> later)
                .ifPresent(last -> times.attribute(Phase.JOIN, last, waited));
        greetings.replaceAll((rank, greeting) -> {
            if (!(greeting instanceof Hello(String host, String version, double _))) {
                return greeting;
            }
            rankTable.update(Node.of(rank, host, List.of()));
            rankTable.log.note(rankTable.node(rank), "Joined, with linkproof " + version + ".");
            return version.equals(Installation.version())
                    ? greeting
                    : new Refused(
                            IncidentKind.OTHER_VERSION,
                            "It runs linkproof " + version + ", and the coordinator runs " + Installation.version()
                                    + ". Install the same version on every node.");
        });
        accept(greetings, Hello.class, (rank, hello) -> times.attribute(Phase.START, rank, hello.startSeconds()));
    }

    /** Takes the inventory, and returns it by rank. The NIC counts may differ. */
    public List<NodeSurvey> survey(NicChoice nics, Duration heartbeatTimeout) {
        Map<Integer, NodeSurvey> found = new HashMap<>();
        accept(askToSurvey(Phase.START, nics, heartbeatTimeout), Surveyed.class, (rank, surveyed) -> {
            rankTable.update(surveyed.survey().node());
            found.put(rank, surveyed.survey());
        });
        return rankTable.nodes().stream()
                .map(node -> found.getOrDefault(node.rank(), NodeSurvey.of(node, List.of()))
                        .withNode(node))
                .toList();
    }

    /** The inventory of the ranks that can still give one. It changes nothing, other than to notice a lost rank. */
    public List<NodeSurvey> surveyAgain(NicChoice nics, Duration heartbeatTimeout) {
        return askToSurvey(Phase.CHECK, nics, heartbeatTimeout).values().stream()
                .filter(Surveyed.class::isInstance)
                .map(reply -> ((Surveyed) reply).survey())
                .toList();
    }

    /** Takes these nodes, which all have the same number of NICs, in place of those surveyed. */
    public void enlist(List<Node> nodes) {
        nodes.forEach(rankTable::update);
    }

    /** Starts an engine on each rank, in place of any other, and returns the notes that they have for the reader. */
    public List<String> open(EngineSpec engine) {
        return open(engine, rankTable.liveRanks());
    }

    /** Starts new engines on some ranks in mid-run, for NICs that were enlisted again. */
    public void reopen(EngineSpec engine, Collection<Integer> ranks) {
        var _ = open(engine, ranks);
    }

    private List<String> open(EngineSpec engine, Collection<Integer> ranks) {
        Map<String, List<String>> hostsByNote = new TreeMap<>();
        Map<Integer, Message> replies = ask(
                Phase.START,
                ranks,
                rank -> new Open(engine, rankTable.node(rank).nics(), peerAddresses(rank, engine.transport())),
                engine.startTimeout().plus(engine.heartbeatTimeout()));
        accept(replies, Opened.class, (rank, opened) -> {
            Node node = rankTable.node(rank);
            rankTable.update(node.withNics(opened.nics())
                    .withUcx(opened.ucxVersion(), opened.ucxSettings())
                    .withCpus(opened.cpus()));
            times.attribute(Phase.START, rank, opened.seconds());
            rankTable.log.note(
                    node,
                    "Started an engine with UCX " + opened.ucxVersion() + ": "
                            + Words.firstFew(opened.nics(), nic -> nic.name() + " is " + nic.state()) + ".");
            opened.notes()
                    .forEach(note -> hostsByNote
                            .computeIfAbsent(note, _ -> new ArrayList<>())
                            .add(node.host()));
        });
        return hostsByNote.entrySet().stream()
                .map(entry -> Refusals.some(entry.getValue()) + ": " + entry.getKey())
                .toList();
    }

    private Map<Integer, Message> askToSurvey(Phase phase, NicChoice nics, Duration heartbeatTimeout) {
        return ask(
                phase,
                rankTable.liveRanks(),
                rank -> new TakeSurvey(rank, nics, heartbeatTimeout, rankTable.log.isKept()),
                heartbeatTimeout.multipliedBy(6));
    }

    /** The replies of the ranks that are still live. */
    private Map<Integer, Message> ask(
            Phase phase, Collection<Integer> ranks, IntFunction<Message> request, Duration patience) {
        Map<Integer, Message> replies = times.during(phase, () -> rankTable.ask(ranks, request, patience));
        replies.keySet().removeIf(rankTable::isLost);
        return replies;
    }

    /** For each of a rank's TCP NICs, the address of the next working NIC on its rail. */
    private Map<Integer, String> peerAddresses(int rank, Transport transport) {
        Map<Integer, String> addresses = new HashMap<>();
        List<Nic> own = rankTable.node(rank).nics();
        for (int rail = 0; transport == Transport.TCP && rail < own.size(); rail++) {
            for (int offset = 1; own.get(rail).isUp() && offset < rankTable.size(); offset++) {
                Nic peer = rankTable
                        .node((rank + offset) % rankTable.size())
                        .nics()
                        .get(rail);
                if (peer.isUp() && peer.address() != null) {
                    addresses.put(rail, peer.address());
                    break;
                }
            }
        }
        return addresses;
    }

    private <R extends Message> void accept(
            Map<Integer, Message> replies, Class<R> expected, BiConsumer<Integer, R> onReply) {
        Map<Integer, Message> refusals = replies.entrySet().stream()
                .filter(reply -> !expected.isInstance(reply.getValue()))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
        if (!refusals.isEmpty() && (!rankTable.mayLoseRanks() || refusals.size() == replies.size())) {
            throw Refusals.of(refusals, rankTable);
        }
        replies.forEach((rank, reply) -> {
            if (expected.isInstance(reply)) {
                onReply.accept(rank, expected.cast(reply));
            } else {
                rankTable.dropOut(rank, Refusals.asRefusal(reply));
            }
        });
    }
}

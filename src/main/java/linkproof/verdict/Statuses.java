package linkproof.verdict;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.End;
import linkproof.fabric.Node;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preset.Keys;
import linkproof.preset.Measure;
import linkproof.preset.Settings;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Proof;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.verdict.HostStatus.Standing;
import org.jspecify.annotations.Nullable;

/**
 * The status of every NIC and host. A NIC is bad if a failure names it or its node. It is good if it passed in both
 * directions, and neither a finding nor a row that no finding explains casts doubt on it. A host is as its NICs are.
 */
public final class Statuses {
    private final Header header;
    private final Policy policy;

    /** The stages whose speed the user has said does not matter. */
    private final Set<String> unjudged;

    private final Implicated implicated;
    private final Candidates candidates;
    private final Map<String, Measure> measures = new HashMap<>();
    private final List<Finding> findings;

    /** Whether a fault between switches was found, and every bad row has its finding. */
    private final boolean explainedBetweenSwitches;

    private final Map<Integer, Incident> dropOuts;
    private final List<List<Finding>> findingsByNic = new ArrayList<>();
    private final @Nullable String[] doubts;
    private final BitSet named = new BitSet();
    private final BitSet suspected = new BitSet();
    private final BitSet tried = new BitSet();
    private final BitSet sent = new BitSet();
    private final BitSet received = new BitSet();
    private final BitSet tooShort = new BitSet();

    /** Its findings are those that name it or its node, or list it among their suspects; warnings too. */
    public record NicStatus(End nic, Standing standing, List<Finding> findings) {}

    public Statuses(Header header, List<Result> rows, List<Finding> findings, List<Incident> incidents) {
        this.header = header;
        this.findings = findings;
        dropOuts = Incident.dropOuts(incidents);
        policy = Policy.of(header);
        explainedBetweenSwitches = findings.stream()
                        .anyMatch(
                                finding -> finding.kind() == Finding.Kind.LINK || finding.kind() == Finding.Kind.SWITCH)
                && findings.stream()
                        .noneMatch(finding -> finding.kind() == Finding.Kind.CONGESTION
                                || finding.cause().matches("scattered-.*|unconfirmed-.*|unmeasured"));
        unjudged = header.stages().stream()
                .filter(stage ->
                        Settings.recorded(stage.settings()).find(Keys.TOLERANCE).equals(Optional.of(0.0)))
                .filter(stage -> !stage.settings().containsKey(Keys.MIN_BANDWIDTH.key()))
                .map(StagePlan::name)
                .collect(Collectors.toSet());
        implicated = new Implicated(header);
        candidates = new Candidates(header, rows);
        header.stages().forEach(stage -> measures.put(stage.name(), Measure.of(stage)));
        doubts = new String[implicated.nics().size()];
        implicated.nics().forEach(_ -> findingsByNic.add(new ArrayList<>()));
        findings.forEach(this::weigh);
        weighRows(rows);
        Set<Integer> uncompared = candidates.withNothingToCompare(rows, unjudged);
        implicated.nics().stream()
                .filter(nic -> uncompared.contains(nic.rank()))
                .forEach(nic -> doubt(
                        implicated.number(nic),
                        "has nothing to be compared with; give it two references, or --min-bandwidth"));
    }

    /** With no diagnosis to go by, no host is cleared or accused. */
    public static List<HostStatus> undiagnosed(Header header, List<Result> rows, String why) {
        Set<String> withRows = hostsWithRows(rows);
        return HostStatus.worst(header.inventory().stream()
                .map(node -> new HostStatus(
                        node.host(), withRows.contains(node.host()) ? Standing.INCONCLUSIVE : Standing.UNTESTED, why)));
    }

    public static Set<String> hostsWithRows(List<Result> rows) {
        Set<String> hosts = new HashSet<>();
        for (Result row : rows) {
            hosts.add(row.src().host());
            hosts.add(row.dst().host());
        }
        return hosts;
    }

    /** A record has the last word on a host, so not all of its NICs are good where the host is not. */
    public List<NicStatus> nicsAsStored(List<HostStatus> stored) {
        List<NicStatus> nics = nics();
        Set<String> accountedFor = Stream.concat(
                        stored.stream()
                                .filter(host -> host.status() == Standing.GOOD)
                                .map(HostStatus::host),
                        nics.stream()
                                .filter(nic -> nic.standing != Standing.GOOD)
                                .map(nic -> nic.nic.host()))
                .collect(Collectors.toSet());
        return nics.stream()
                .map(nic -> accountedFor.contains(nic.nic.host())
                        ? nic
                        : new NicStatus(nic.nic, Standing.INCONCLUSIVE, nic.findings))
                .toList();
    }

    /** By rank and rail. */
    public List<NicStatus> nics() {
        return implicated.nics().stream()
                .map(nic -> new NicStatus(nic, standing(nic), findingsByNic.get(implicated.number(nic))))
                .toList();
    }

    /** Each host name once. */
    public List<HostStatus> hosts() {
        Map<Integer, List<End>> byRank = implicated.nics().stream().collect(Collectors.groupingBy(End::rank));
        return HostStatus.worst(header.inventory().stream()
                .map(node -> status(node, byRank.getOrDefault(node.rank(), List.of()))));
    }

    private HostStatus status(Node node, List<End> all) {
        if (node.takesNoPartByChoice() || !candidates.has(node.rank())) {
            return new HostStatus(
                    node.host(),
                    Standing.UNTESTED,
                    node.takesNoPartByChoice() ? "it was left out" : "it was only a reference");
        }
        List<End> nics = all.stream().filter(nic -> !isOutOfScope(nic)).toList();
        if (nics.stream().anyMatch(nic -> standing(nic) == Standing.BAD)) {
            return new HostStatus(node.host(), Standing.BAD);
        }
        if (nics.stream().allMatch(nic -> standing(nic) == Standing.UNTESTED)) {
            return new HostStatus(
                    node.host(),
                    Standing.UNTESTED,
                    droppedOut(node.rank())
                            .map(Incident::message)
                            .orElse(
                                    isLoopback(node.rank())
                                            ? "the run measured no NIC"
                                            : "no transfer was tried with it"));
        }
        return nics.stream()
                .flatMap(nic -> doubt(nic).map(why -> nic.nic() + " " + why).stream())
                .findFirst()
                .map(why -> new HostStatus(node.host(), Standing.INCONCLUSIVE, why))
                .orElse(new HostStatus(node.host(), Standing.GOOD));
    }

    /** Whether it is a reference's, or was left out. */
    boolean isOutOfScope(End nic) {
        Node node = header.inventory().get(nic.rank());
        return !candidates.has(nic.rank())
                || node.takesNoPartByChoice()
                || node.nics().get(nic.rail()).isExcluded();
    }

    private Standing standing(End nic) {
        if (isOutOfScope(nic)) {
            return Standing.UNTESTED;
        }
        if (named.get(implicated.number(nic))) {
            return Standing.BAD;
        }
        if (!tried.get(implicated.number(nic)) || droppedOut(nic.rank()).isPresent() || isLoopback(nic.rank())) {
            return Standing.UNTESTED;
        }
        return doubt(nic).isPresent() ? Standing.INCONCLUSIVE : Standing.GOOD;
    }

    private boolean isLoopback(int rank) {
        return Node.areOnLoopback(List.of(header.inventory().get(rank)));
    }

    private Optional<String> doubt(End nic) {
        int number = implicated.number(nic);
        return Optional.ofNullable(doubts[number])
                .or(() -> Optional.of("had transfers too short to show its speed")
                        .filter(_ -> tooShort.get(number) && !(sent.get(number) && received.get(number))))
                .or(() -> Optional.of("passed no transfer as the sender").filter(_ -> !sent.get(number)))
                .or(() -> Optional.of("passed no transfer as the receiver").filter(_ -> !received.get(number)));
    }

    private Optional<Incident> droppedOut(int rank) {
        return Optional.ofNullable(dropOuts.get(rank));
    }

    private void weigh(Finding finding) {
        boolean fails = policy.fails(finding) || candidates.areSparedBy(finding, implicated);
        IntStream.concat(implicated.named(finding), implicated.suspected(finding))
                .distinct()
                .forEach(nic -> findingsByNic.get(nic).add(finding));
        implicated
                .named(finding)
                .filter(_ -> finding.severity() == Severity.FAIL)
                .forEach(named::set);
        Stream.of(
                        implicated
                                .named(finding)
                                .filter(_ -> fails || finding.cause().matches("busy|intermittent|dipped")),
                        implicated.suspected(finding),
                        implicated.served(finding).filter(_ -> fails))
                .flatMapToInt(nics -> nics)
                .forEach(nic -> {
                    // The place of a bottleneck is a guess, which does not excuse the other ends of its flows.
                    suspected.set(nic, suspected.get(nic) || finding.kind() != Finding.Kind.CONGESTION);
                    doubt(nic, "is in doubt by the finding " + finding.id());
                });
    }

    private void weighRows(List<Result> rows) {
        boolean onlyLatency = measures.values().stream().allMatch(measure -> measure == Measure.LATENCY);

        long recorded = 0;
        for (Result row : rows) {
            Measure measure = measures.get(row.stage());
            recorded += row.probe() ? 0 : 1;
            noteTried(row);
            if (passes(row) && measure != null && (onlyLatency || measure != Measure.LATENCY)) {
                sent.set(implicated.number(row.src()));
                received.set(implicated.number(row.dst()));
            } else if (!row.probe() && row.status() != Status.OK && !explain(row)) {
                doubtTheEnds(row);
            }
        }
        if (recorded < header.stages().stream().mapToLong(StagePlan::transfers).sum()) {
            doubtThoseThatTheLastStageMissed(rows);
        }
    }

    private void doubtThoseThatTheLastStageMissed(List<Result> rows) {
        String lastStage = header.stages().getLast().name();
        BitSet sentAtLast = new BitSet();
        BitSet receivedAtLast = new BitSet();
        rows.stream()
                .filter(row -> passes(row) && row.stage().equals(lastStage))
                .forEach(row -> {
                    sentAtLast.set(implicated.number(row.src()));
                    receivedAtLast.set(implicated.number(row.dst()));
                });
        IntStream.range(0, doubts.length)
                .filter(nic -> !sentAtLast.get(nic) || !receivedAtLast.get(nic))
                .forEach(nic -> doubt(nic, "was not fully measured before the run ended"));
    }

    private void noteTried(Result row) {
        if (row.status() != Status.LOST && row.status() != Status.SKIPPED) {
            tried.set(implicated.number(row.src()));
            tried.set(implicated.number(row.dst()));
        }
        if (row.outcome().isTooShort()) {
            tooShort.set(implicated.number(row.src()));
            tooShort.set(implicated.number(row.dst()));
        }
    }

    private boolean passes(Result row) {
        return row.status() == Status.OK
                && !row.outcome().isExcused()
                && (!row.outcome().isTooShort() || unjudged.contains(row.stage()))
                && !(policy.requireProof() && row.outcome().path() == Proof.UNPROVEN);
    }

    /** Whether the findings or the incidents account for a row that is not ok. */
    boolean explain(Result row) {
        if (Stream.of(row.src(), row.dst())
                .anyMatch(end -> suspected.get(implicated.number(end))
                        || droppedOut(end.rank()).isPresent())) {
            return true;
        }
        if (explainedBetweenSwitches
                && row.status() != Status.LOST
                && row.outcome().culprit() == null) {
            return true;
        }
        if (row.status()
                == Status.SLOW) { // Under load, a slow part also holds back the flows that share a NIC with its own.
            return measures.get(row.stage()) == Measure.LOAD
                    && (!named.isEmpty() || (candidates.areChosen() && !suspected.isEmpty()))
                    && findings.stream().noneMatch(finding -> finding.kind() == Finding.Kind.CONGESTION);
        }
        return row.src().rail() != row.dst().rail()
                && findings.stream().anyMatch(finding -> finding.cause().equals("isolated-rails"));
    }

    private void doubtTheEnds(Result row) {
        Side culprit = row.outcome().culprit();
        if (culprit != Side.DST) {
            doubt(implicated.number(row.src()), "has a transfer to " + row.dst() + " that is " + row.status());
        }
        if (culprit != Side.SRC) {
            doubt(implicated.number(row.dst()), "has a transfer from " + row.src() + " that is " + row.status());
        }
    }

    private void doubt(int nic, String why) {
        doubts[nic] = Objects.requireNonNullElse(doubts[nic], why);
    }
}

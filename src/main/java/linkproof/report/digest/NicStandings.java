package linkproof.report.digest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.preset.Keys;
import linkproof.record.End;
import linkproof.record.Finding;
import linkproof.record.HostStatus.Standing;
import linkproof.record.Result;
import linkproof.record.RunRecord;
import linkproof.record.Severity;
import linkproof.record.Status;
import org.jspecify.annotations.Nullable;

/**
 * Carries a run's judgement of hosts down to their NICs. A NIC is bad if a failure names it or its node. It is good if
 * it passed in every stage, no failure casts doubt on it, and its host is good or is not only because of another NIC.
 */
final class NicStandings {
    private final RunRecord record;
    private final List<List<Case>> byRank = new ArrayList<>();
    private final Map<String, List<Case>> byHost = new HashMap<>();
    private final Map<String, Standing> hosts = new HashMap<>();
    /** Set by a failure of a switch, since a record does not say which NICs are behind it. */
    private boolean switchFailed;

    /** The evidence on one NIC. */
    private static final class Case {
        final End nic;
        final List<Finding> findings = new ArrayList<>();
        final Map<String, NicStage> stages = new LinkedHashMap<>();
        boolean named;
        boolean doubted;
        boolean tried;
        boolean sent;
        boolean received;
        boolean failedWithSoundPartner;

        Case(End nic) {
            this.nic = nic;
        }

        void add(Result row, boolean isSource, Case partner) {
            stages.computeIfAbsent(row.stage(), _ -> new NicStage()).add(row, isSource);
            sent |= isSource;
            received |= !isSource;
            tried |= row.status() != Status.SKIPPED && row.status() != Status.LOST;
            failedWithSoundPartner |= row.status() != Status.OK && !partner.named;
        }
    }

    NicStandings(RunRecord record) {
        this.record = record;
        for (Node node : record.header().inventory()) {
            List<Case> nics = IntStream.range(0, node.nics().size())
                    .mapToObj(rail -> new Case(End.of(node, rail)))
                    .toList();
            byRank.add(nics);
            byHost.computeIfAbsent(node.host(), _ -> new ArrayList<>()).addAll(nics);
        }
        record.conclusion().hosts().forEach(host -> hosts.put(host.host(), host.status()));
    }

    List<NicDigest> digests() {
        record.conclusion().findings().forEach(this::weigh);
        for (Result row : record.results()) {
            if (!row.probe()) {
                at(row.src()).add(row, true, at(row.dst()));
                at(row.dst()).add(row, false, at(row.src()));
            }
        }
        return all().map(one -> new NicDigest(one.nic, standing(one), one.findings, one.stages))
                .toList();
    }

    private void weigh(Finding finding) {
        boolean failure = finding.severity() == Severity.FAIL;
        boolean fails = failure || warningsFail();
        List<Case> named =
                matching(finding.rank(), finding.host(), finding.nic()).toList();
        List<Case> involved =
                Stream.concat(named.stream(), suspects(finding)).distinct().toList();
        named.forEach(one -> one.named |= failure);
        for (Case one : involved) {
            one.findings.add(finding);
            one.doubted |= fails;
        }
        if (fails && finding.host() == null) {
            boolean ofSwitch =
                    finding.switchName() != null || !finding.suspectSwitches().isEmpty();
            switchFailed |= ofSwitch;
            if (!ofSwitch && involved.isEmpty()) {
                all().forEach(one -> one.doubted = true);
            }
        }
    }

    private Stream<Case> suspects(Finding finding) {
        Stream<Case> listed =
                finding.suspects().stream().flatMap(suspect -> matching(suspect.rank(), suspect.host(), suspect.nic()));
        Stream<Case> ends = Stream.concat(Stream.ofNullable(finding.src()), Stream.ofNullable(finding.dst()))
                .flatMap(end -> matching(end.rank(), end.host(), end.nic()));
        List<Integer> rails =
                finding.host() == null && finding.rail() != null ? List.of(finding.rail()) : finding.suspectRails();
        Stream<Case> onRail = rails.isEmpty() ? Stream.empty() : all().filter(one -> rails.contains(one.nic.rail()));
        return Stream.concat(Stream.concat(listed, ends), onRail);
    }

    private Stream<Case> matching(@Nullable Integer rank, @Nullable String host, @Nullable String nic) {
        return byHost.getOrDefault(host, List.of()).stream()
                .filter(one -> rank == null || rank == one.nic.rank())
                .filter(one -> nic == null || nic.equals(one.nic.nic()));
    }

    private Standing standing(Case one) {
        if (one.named) {
            return Standing.BAD;
        }
        if (!one.tried) {
            return Standing.UNTESTED;
        }
        boolean passed = !one.doubted && one.stages.values().stream().allMatch(NicStage::passedEachWayTried);
        boolean cleared = hosts.get(one.nic.host()) == Standing.GOOD || onlyANeighbourIsAtFault(one);
        return passed && cleared ? Standing.GOOD : Standing.INCONCLUSIVE;
    }

    private boolean onlyANeighbourIsAtFault(Case one) {
        return record.conclusion().stopped() == null
                && !switchFailed
                && one.sent
                && one.received
                && !one.failedWithSoundPartner
                && byHost.getOrDefault(one.nic.host(), List.of()).stream().anyMatch(other -> other.doubted);
    }

    private boolean warningsFail() {
        String failOn = record.header().settings().getOrDefault(Keys.FAIL_ON.key(), "");
        return failOn.strip().equalsIgnoreCase(Severity.WARN.toString());
    }

    private Case at(End end) {
        return byRank.get(end.rank()).get(end.rail());
    }

    private Stream<Case> all() {
        return byRank.stream().flatMap(List::stream);
    }
}

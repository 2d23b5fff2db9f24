package linkproof.history.regression;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Counters;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.finding.FindingDraft;
import linkproof.finding.NicLabels;
import linkproof.history.baseline.NicName;
import linkproof.record.RunRecord;
import linkproof.result.NicTotals;
import org.jspecify.annotations.Nullable;

/** What NICs' counters show of the time between runs, when no one was looking. */
public final class BetweenRuns {
    /** So many falls fail, if they also come to so many a day. Fewer may be someone's work on the cable. */
    private static final int FLAPS_THAT_FAIL = 5;

    /** A NIC's counters at the end of a run. Its identity changes when its node reboots. */
    public record Counts(Instant measured, @Nullable String identity, Map<String, Long> counts) {}

    private BetweenRuns() {}

    /** The run, with a finding for each NIC whose link fell or that had physical errors since it was last counted. */
    public static RunRecord check(RunRecord run, Map<NicName, Counts> last) {
        List<Finding> findings = new ArrayList<>(run.conclusion().findings());
        Set<String> ids = findings.stream().map(Finding::id).collect(Collectors.toSet());
        NicLabels labels = new NicLabels(run.header().topology());
        forEachNic(
                run,
                (end, nic) -> Optional.ofNullable(last.get(NicName.of(end)))
                        .filter(before -> before.measured.isBefore(run.header().started())
                                && Objects.equals(before.identity, nic.identity()))
                        .stream()
                        .flatMap(before -> findings(
                                new NicTotals(end, 0, NicTotals.risen(before.counts, NicTotals.counts(nic))),
                                before.measured,
                                run.header().started()))
                        .filter(finding -> !ids.contains(finding.id()))
                        .map(labels)
                        .forEach(findings::add));
        return findings.size() == run.conclusion().findings().size()
                ? run
                : new RunRecord(run.header(), run.results(), run.concludedWith(findings));
    }

    public static Map<NicName, Counts> atTheEnd(RunRecord run) {
        Map<End, Map<String, Long>> rises =
                run.conclusion().counters().stream().collect(Collectors.toMap(NicTotals::nic, NicTotals::rose));
        Map<NicName, Counts> all = new HashMap<>();
        forEachNic(run, (end, nic) -> {
            Map<String, Long> counts = NicTotals.counts(nic);
            rises.getOrDefault(end, Map.of()).forEach((name, by) -> counts.merge(name, by, Long::sum));
            counts.keySet().removeIf(name -> !Counters.PHYSICAL.contains(name) && !name.equals(NicTotals.LINK_DOWNS));
            all.put(NicName.of(end), new Counts(run.header().started(), nic.identity(), counts));
        });
        return all;
    }

    private static Stream<Finding> findings(NicTotals rise, Instant since, Instant until) {
        Map<String, Long> errors = rise.among(Counters.PHYSICAL);
        long flaps = rise.rose().getOrDefault(NicTotals.LINK_DOWNS, 0L);
        FindingDraft flapped = Finding.of(Kind.NIC, "flapped").nic(rise.nic());
        return Stream.concat(
                Stream.of(
                                flaps
                                                >= FLAPS_THAT_FAIL
                                                        * Math.max(
                                                                1,
                                                                Duration.between(since, until)
                                                                        .toDays())
                                        ? flapped
                                        : flapped.warning())
                        .filter(_ -> flaps > 0)
                        .map(draft ->
                                draft.showing(new Figures.RoseBetweenRuns(Map.of(NicTotals.LINK_DOWNS, flaps), since))),
                Stream.of(errors)
                        .filter(some -> !some.isEmpty())
                        .map(some -> Finding.of(Kind.NIC, "errors")
                                .warning()
                                .nic(rise.nic())
                                .showing(new Figures.RoseBetweenRuns(some, since))));
    }

    /** A record of an older release has no counters, which is not the same as all being 0. */
    private static void forEachNic(RunRecord run, BiConsumer<End, Nic> action) {
        for (Node node : run.header().inventory()) {
            for (int rail = 0; node.lost() == null && rail < node.nics().size(); rail++) {
                Nic nic = node.nics().get(rail);
                if (nic.isUp() && nic.identity() != null && nic.details().counted()) {
                    action.accept(End.of(node, rail), nic);
                }
            }
        }
    }
}

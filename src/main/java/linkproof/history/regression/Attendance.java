package linkproof.history.regression;

import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.Node;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.preset.ExpectedHosts;
import linkproof.preset.OperationKeys;
import linkproof.preset.Settings;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.result.Header;
import linkproof.verdict.HostStatus;

/** Which hosts a run had, beside those that {@code --expect-hosts} asks for. */
public final class Attendance {
    private static final int MOST_FINDINGS = 8;

    private Attendance() {}

    /** The run's hosts, without the stand-in names of ranks that never joined. */
    public static Set<String> namedHosts(Header header) {
        return header.inventory().stream()
                .filter(node -> !node.standsIn())
                .map(Node::host)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The hosts' statuses, without those of stand-ins for ranks that did not join it, or did not join its resumption. */
    public static List<HostStatus> realHosts(RunRecord run) {
        Set<String> named = namedHosts(run.header());
        return run.conclusion().hosts().stream()
                .filter(host -> named.contains(host.host()) || !Node.mayNameAStandIn(host.host()))
                .toList();
    }

    /** The run, failed if it lacks an expected host. {@code known} are the hosts of its history, if it has one. */
    public static RunRecord check(RunRecord run, Collection<String> known) {
        String expected = run.header().settings().get(OperationKeys.EXPECT_HOSTS.key());
        Settings settings = Settings.recorded(run.header().settings());
        // A run that may touch only some hosts misses no other.
        if (expected == null || settings.isSet(OperationKeys.AGAINST)) {
            return run;
        }
        Set<String> accountedFor = Stream.concat(
                        namedHosts(run.header()).stream(),
                        settings.find(OperationKeys.EXCLUDE_HOSTS).orElse(List.of()).stream())
                .map(host -> host.toLowerCase(Locale.ROOT))
                .collect(toSet());
        return switch (ExpectedHosts.parse(expected)) {
            case ExpectedHosts.OfTheHistory _ -> requiring(run, known, accountedFor);
            case ExpectedHosts.Listed(List<String> hosts) -> requiring(run, hosts, accountedFor);
            case ExpectedHosts.AtLeast(int count) -> failing(run, tooFew(accountedFor.size(), count), List.of());
        };
    }

    public static boolean isOfAbsentHosts(Finding finding) {
        return finding.cause().equals(finding.kind() == Kind.NODE ? "missing" : "missing-hosts");
    }

    private static List<Finding> tooFew(int hosts, int expected) {
        return hosts >= expected
                ? List.of()
                : List.of(
                        Finding.of(Kind.PREFLIGHT, "host-count").showing(new Figures.Count("hosts", hosts, expected)));
    }

    private static RunRecord requiring(RunRecord run, Collection<String> expected, Set<String> accountedFor) {
        List<String> missing = expected.stream()
                .distinct()
                .filter(host -> !accountedFor.contains(host.toLowerCase(Locale.ROOT)))
                .toList();

        List<Finding> findings = missing.size() > MOST_FINDINGS
                ? List.of(Finding.of(Kind.PREFLIGHT, "missing-hosts")
                        .showing(new Figures.MissingHosts(Figures.Some.of(missing))))
                : missing.stream()
                        .map(host -> Finding.of(Kind.NODE, "missing")
                                .host(host)
                                .showing(new Figures.MissingHosts(Figures.Some.of(List.of(host)))))
                        .toList();
        return failing(run, findings, missing);
    }

    /** An imported record may have been checked before, so nothing is added twice. */
    private static RunRecord failing(RunRecord run, List<Finding> findings, List<String> missing) {
        if (findings.isEmpty()) {
            return run;
        }
        Set<String> ids = findings.stream().map(Finding::id).collect(toSet());
        Conclusion failed = run.concludedWith(Stream.concat(
                        findings.stream(),
                        run.conclusion().findings().stream().filter(finding -> !ids.contains(finding.id())))
                .toList());
        return new RunRecord(run.header(), run.results(), failed.withAbsent(missing));
    }
}

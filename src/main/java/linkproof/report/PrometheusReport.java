package linkproof.report;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.report.digest.NicDigest;
import linkproof.report.digest.NicStage;
import linkproof.report.digest.Samples.Range;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * Prometheus text for the node exporter's textfile collector. What was not measured has no sample. Every series has
 * the label {@code preset}, since the exporter rejects a series that two files share.
 */
final class PrometheusReport {
    private final RunRecord record;
    private final PrintWriter out;
    private final Map<String, NicDigest> nicsByLabels = new LinkedHashMap<>();
    private String family = "";
    private @Nullable String pendingHelp;

    PrometheusReport(RunRecord record, PrintWriter out) {
        this.record = record;
        this.out = out;
        List<NicDigest> nics = NicDigest.of(record);
        Map<String, Integer> claims = new HashMap<>();
        nics.forEach(nic -> claims.merge(labels(nic, ""), 1, Integer::sum));
        for (NicDigest nic : nics) {
            // The ranks of --local all have lo on one host.
            boolean shared = claims.getOrDefault(labels(nic, ""), 0) > 1;
            nicsByLabels.put(labels(nic, shared ? "#" + nic.nic().rank() : ""), nic);
        }
    }

    void write() {
        writeRun(record.conclusion());
        writeStandings();
        writeRates("nic_bandwidth_bytes_per_second", "The median across a NIC's partners.", Range::median);
        writeRates("nic_slowest_bandwidth_bytes_per_second", "With a NIC's slowest partner.", Range::minimum);
        writeLatencies("nic_latency_seconds", "p50", NicStage::latency);
        writeLatencies("nic_tail_latency_seconds", "p99", NicStage::tailLatency);
    }

    private void writeRun(Conclusion conclusion) {
        gauge("last_run_timestamp_seconds", "When the run that these metrics describe started.");
        sample("", record.header().started().getEpochSecond());
        gauge("run_verdict", "1 for the run's verdict, and 0 for the others.");
        for (Verdict verdict : Verdict.values()) {
            sample(label("verdict", verdict), verdict == conclusion.verdict() ? 1 : 0);
        }
        gauge("run_speed_judged", "1 if a limit on speed was in force.");
        sample("", conclusion.speedJudged() ? 1 : 0);
        gauge("run_unproven_transfers", "Measured transfers whose path the counters could not prove.");
        sample("", conclusion.unproven());
        gauge("findings", "The run's findings, whether or not they name a NIC.");
        for (Severity severity : Severity.values()) {
            long count = Finding.faults(conclusion.findings()).stream()
                    .filter(finding -> finding.severity() == severity)
                    .count();
            sample(label("severity", severity), count);
        }
    }

    private void writeStandings() {
        gauge("host_status", "Always 1. The status is good, bad, inconclusive or untested.");
        record.conclusion().hosts().stream()
                .map(host -> label("host", host.host()) + label("status", host.status()))
                .distinct()
                .forEach(labels -> sample(labels, 1));
        gauge("nic_status", "Always 1. The status is good, bad, inconclusive or untested.");
        nicsByLabels.forEach((labels, nic) -> sample(labels + label("status", nic.standing()), 1));
        gauge("nic_healthy", "1 if this run measured the NIC and cleared it, and otherwise 0.");
        nicsByLabels.forEach((labels, nic) -> sample(labels, nic.standing() == Standing.GOOD ? 1 : 0));
        gauge("nic_findings", "The findings that name or suspect a NIC or its node.");
        nicsByLabels.forEach((labels, nic) -> nic.findings().stream()
                .collect(Collectors.groupingBy(PrometheusReport::labels, LinkedHashMap::new, Collectors.counting()))
                .forEach((sort, count) -> sample(labels + sort, count)));
    }

    private void writeRates(String name, String help, ToLongFunction<Range> figure) {
        gauge(name, help);
        nicsByLabels.forEach((labels, nic) -> nic.stages().forEach((stage, figures) -> {
            String inStage = labels + label("stage", stage);
            rate(inStage + label("direction", "send"), figures.sent(), figure);
            rate(inStage + label("direction", "receive"), figures.received(), figure);
        }));
    }

    private void rate(String labels, @Nullable Range range, ToLongFunction<Range> figure) {
        if (range != null) {
            sample(labels, figure.applyAsLong(range));
        }
    }

    private void writeLatencies(String name, String percentile, Function<NicStage, @Nullable Range> latency) {
        gauge(name, "The " + percentile + " of half a round trip: the median across a NIC's partners.");
        nicsByLabels.forEach((labels, nic) -> nic.stages().forEach((stage, figures) -> {
            Range nanos = latency.apply(figures);
            if (nanos != null) {
                sample(labels + label("stage", stage), BigDecimal.valueOf(nanos.median(), 9));
            }
        }));
    }

    /** Starts a family, which is announced with its first sample. */
    private void gauge(String name, String help) {
        family = "linkproof_" + name;
        pendingHelp = help;
    }

    private void sample(String labels, long value) {
        sample(labels, BigDecimal.valueOf(value));
    }

    private void sample(String labels, BigDecimal value) {
        if (pendingHelp != null) {
            out.print("# HELP " + family + " " + pendingHelp + "\n# TYPE " + family + " gauge\n");
            pendingHelp = null;
        }
        String all = label("preset", record.header().preset()).substring(1) + labels;
        out.print(family + "{" + all + "} " + value.stripTrailingZeros().toPlainString() + "\n");
    }

    private static String labels(NicDigest nic, String hostSuffix) {
        return label("host", nic.nic().host() + hostSuffix)
                + label("nic", nic.nic().nic());
    }

    private static String labels(Finding finding) {
        return label("kind", finding.kind()) + label("cause", finding.cause()) + label("severity", finding.severity());
    }

    /** With the comma before it. */
    private static String label(String name, Object value) {
        return "," + name + "=\""
                + Printable.of(value.toString()).replace("\\", "\\\\").replace("\"", "\\\"") + "\"";
    }
}

package linkproof.history;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkproof.Json;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.record.Conclusion;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.result.Attempt;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Percentiles;
import linkproof.result.Proof;
import linkproof.result.Reading;
import linkproof.result.Result;
import linkproof.result.Tuned;
import linkproof.testing.Cards;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.jspecify.annotations.Nullable;

/** A made-up run with the nightly preset's stages, on a fabric whose rates a test sets. It diagnoses nothing. */
public final class Night {
    public static final long RATE = 48_000_000_000L;
    static final long LATENCY_NS = 1_500;
    static final Instant FIRST = Instant.parse("2026-03-01T02:00:00Z");

    private final int day;
    private final int rails;
    private final Random random;
    private final Map<String, Double> shares = new HashMap<>();
    private final Map<String, Map<String, Object>> inventory = new HashMap<>();
    private final Map<String, String> runSettings = new HashMap<>();
    private final Map<String, String> stageSettings = new HashMap<>(Map.of("pairs", "rail", "tolerance", "10%"));
    private final List<Finding> findings = new ArrayList<>();
    private final Map<String, Standing> standings = new HashMap<>();
    private final List<String> notes = new ArrayList<>();
    private List<String> hosts;
    private UnaryOperator<Result> change = row -> row;
    private Operation op = Operation.WRITE;
    private double noise = 0.01;
    private double spoiled;
    private List<Tuned> tuning = List.of();
    private @Nullable String stopped;

    /** The hosts are {@code node0} and up, and their NICs {@code nic0} and up. */
    public Night(int day, int nodes, int rails) {
        this.day = day;
        this.rails = rails;
        random = new Random(day);
        hosts = IntStream.range(0, nodes).mapToObj(node -> "node" + node).toList();
    }

    static Instant start(int day) {
        return FIRST.plus(Duration.ofDays(day));
    }

    /** In rank order. */
    Night on(String... names) {
        hosts = List.of(names);
        return this;
    }

    /** A part is "", "HOST", "NIC", "HOST NIC" or "HOST NIC send". */
    public Night slow(String part, double share) {
        shares.put(part, share);
        return this;
    }

    /** Sets a field of the inventory, as JSON spells it, for a NIC or, with "", for all. */
    Night with(String nic, String field, Object value) {
        inventory.computeIfAbsent(nic, _ -> new HashMap<>()).put(field, value);
        return this;
    }

    Night setting(String key, String value) {
        (key.startsWith("expect") ? runSettings : stageSettings).put(key, value);
        return this;
    }

    /** Its bandwidth stage ran by a rule of this table, or with null, of the shipped one. */
    Night tuned(@Nullable String table, int window) {
        tuning = List.of(new Tuned(1 << 20, window, 1, 1, "rdma write 1M", table, true));
        return this;
    }

    Night reading() {
        op = Operation.READ;
        return this;
    }

    /** This share of single readings is 10% to 50% low. */
    Night spoiling(double share) {
        spoiled = share;
        return this;
    }

    Night exact() {
        noise = 0;
        return this;
    }

    Night rows(UnaryOperator<Result> how) {
        change = how;
        return this;
    }

    Night finding(Finding finding) {
        findings.add(finding);
        if (finding.host() != null && finding.severity() == Severity.FAIL) {
            standings.put(finding.host(), Standing.BAD);
        }
        return this;
    }

    Night noting(String note) {
        notes.add(note);
        return this;
    }

    Night interrupted() {
        stopped = "The run was interrupted.";
        return this;
    }

    End end(int rank, int rail) {
        return new End(rank, hosts.get(rank), "nic" + rail, rail);
    }

    public RunRecord record() {
        List<Result> rows = new ArrayList<>();
        int others = hosts.size() - 1;
        addStage(rows, "bandwidth", Math.min(6, others));
        addStage(rows, "latency", Math.min(2, others));
        addStage(rows, "load", 1);
        List<StagePlan> stages = List.of(
                new StagePlan("bandwidth", "partners", stageSettings, 0, 0, tuning),
                new StagePlan("latency", "partners", measuring("latency"), 0, 0, List.of()),
                new StagePlan("load", "ring", measuring("load"), 0, 0, List.of()));
        List<Node> nodes = IntStream.range(0, hosts.size()).mapToObj(this::node).toList();
        boolean failed = findings.stream().anyMatch(finding -> finding.severity() == Severity.FAIL);
        Verdict verdict = failed ? Verdict.FAIL : stopped == null ? Verdict.PASS : Verdict.INCOMPLETE;
        List<HostStatus> rated = hosts.stream()
                .map(host -> new HostStatus(host, standings.getOrDefault(host, Standing.GOOD)))
                .toList();
        return new RunRecord(
                new Header(
                        Header.FORMAT,
                        "0.1.0",
                        start(day),
                        "nightly",
                        runSettings,
                        stages,
                        nodes,
                        List.of(),
                        List.of()),
                rows,
                new Conclusion(verdict, true, 0, rated, findings, notes, List.of(), stopped));
    }

    public Path writeTo(Path file) {
        return SampleRuns.write(record(), file);
    }

    private Map<String, String> measuring(String measure) {
        Map<String, String> settings = new HashMap<>(stageSettings);
        settings.put("measure", measure);
        return settings;
    }

    private void addStage(List<Result> rows, String stage, int partners) {
        for (int round = 0; round < partners; round++) {
            int distance = 1 + (day + round) % (hosts.size() - 1);
            for (int rank = 0; rank < hosts.size(); rank++) {
                for (int rail = 0; rail < rails; rail++) {
                    rows.add(change.apply(
                            row(stage, round, end(rank, rail), end((rank + distance) % hosts.size(), rail))));
                }
            }
        }
    }

    private Result row(String stage, int step, End src, End dst) {
        double share = Math.min(share(src, "send"), share(dst, "receive")) * (1 - noise * random.nextDouble());
        if (random.nextDouble() < spoiled) {
            share *= random.nextDouble(0.5, 0.9);
        }
        long nanos = Math.round(LATENCY_NS / share);
        boolean latency = stage.equals("latency");
        Percentiles times = new Percentiles(nanos, 2 * nanos, 3 * nanos, 4 * nanos);
        Reading reading = new Reading(Math.round(RATE * share), 1, times, null);
        Attempt attempt = latency
                ? Attempt.pingPonged(step, reading, Proof.PROVEN)
                : Attempt.measured(step, reading, Proof.PROVEN);
        return new Result(stage, src, dst, op, Transport.RDMA, latency ? 8 : 1 << 20, attempt, List.of(), false);
    }

    private double share(End end, String direction) {
        return Stream.of("", end.host(), end.nic(), end.toString(), end + " " + direction)
                .mapToDouble(part -> shares.getOrDefault(part, 1.0))
                .reduce(1, (one, other) -> one * other);
    }

    private Node node(int rank) {
        List<Nic> nics = new ArrayList<>();
        for (int rail = 0; rail < rails; rail++) {
            End end = end(rank, rail);
            Map<String, Object> fields = new HashMap<>(Map.of(
                    "name",
                    end.nic(),
                    "device",
                    end.nic(),
                    "state",
                    "up",
                    "software",
                    false,
                    "guid",
                    Integer.toHexString(end.toString().hashCode()),
                    "firmware",
                    "28.39",
                    "rate_bits_per_second",
                    400_000_000_000L,
                    "pcie",
                    Cards.pcie("0000:18:00.0", 16, 16, 32.0, 32.0)));
            fields.putAll(inventory.getOrDefault("", Map.of()));
            fields.putAll(inventory.getOrDefault(end.toString(), Map.of()));
            nics.add(Json.MAPPER.convertValue(fields, Nic.class));
        }
        return Node.of(rank, hosts.get(rank), nics)
                .withUcx(
                        inventory
                                .getOrDefault("", Map.of())
                                .getOrDefault("ucx", "1.22.0")
                                .toString(),
                        Map.of());
    }
}

package linkproof.record;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import linkproof.fabric.Direction;
import linkproof.fabric.End;
import linkproof.fabric.Nic;
import linkproof.fabric.Node;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.finding.Finding;
import linkproof.finding.Finding.Kind;
import linkproof.record.Conclusion.Timing;
import linkproof.result.Attempt;
import linkproof.result.Attempt.CounterRise;
import linkproof.result.Header;
import linkproof.result.Header.StagePlan;
import linkproof.result.Percentiles;
import linkproof.result.Proof;
import linkproof.result.Reading;
import linkproof.result.Result;
import linkproof.result.Side;
import linkproof.result.Status;
import linkproof.schedule.Pairs;
import linkproof.schedule.Tournament;
import linkproof.schedule.Transfer;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;

/** Made-up runs for the tests of records and reports. */
public final class SampleRuns {
    private static final String STAGE = "bandwidth";
    private static final long MESSAGE_BYTES = 1 << 20;

    private SampleRuns() {}

    /** A passed tournament with a rank on each of these hosts, every pair a little faster than the one before. */
    public static RunRecord healthy(List<String> hosts, int nics) {
        List<Node> nodes = nodes(hosts, nics);
        List<Result> rows = new ArrayList<>();
        new Tournament(nodes.size(), nics, Pairs.ALL, false, false)
                .steps()
                .forEach(step -> rows.add(row(
                        nodes,
                        step.transfers().getFirst(),
                        measured(rows.size(), 48_000_000_000L + rows.size() * 20_000_000L))));
        List<HostStatus> good = hosts.stream()
                .distinct()
                .map(host -> new HostStatus(host, Standing.GOOD))
                .toList();
        return new RunRecord(
                header(nodes, rows.size(), Map.of("transport", "rdma")),
                rows,
                new Conclusion(Verdict.PASS, false, 0, good, List.of(), List.of(), List.of(), null));
    }

    public static RunRecord healthy(int nodes, int nics) {
        return healthy(IntStream.range(0, nodes).mapToObj(rank -> "node" + rank).toList(), nics);
    }

    /** Three nodes of two NICs, where one NIC sends slowly and one pair is blocked; with a retest and a probe. */
    public static RunRecord faulty() {
        RunRecord healthy = healthy(3, 2);
        List<Node> nodes = healthy.header().inventory().stream()
                .map(node -> node.rank() == 1 ? node.withUcx("1.18.1", Map.of("UCX_IB_SL", "3")) : node)
                .toList();
        End slow = End.of(nodes.get(2), 1);
        Result blocked = healthy.results().get(9);
        List<Result> rows = new ArrayList<>(healthy.results());
        rows.replaceAll(row -> row.src().equals(slow) ? slowed(row) : row);
        rows.set(
                9,
                blocked.withHistory(List.of(Attempt.failed(9, Status.UNREACHABLE, null, "Nothing arrived for 5 s."))));
        rows.set(
                0, rows.getFirst().withHistory(List.of(Attempt.measured(0, reading(47_000_000_000L), Proof.UNPROVEN))));
        rows.add(new Result(
                STAGE,
                End.of(nodes.get(2), 0),
                slow,
                Operation.WRITE,
                Transport.RDMA,
                MESSAGE_BYTES,
                measured(40, 99_000_000_000L),
                List.of(),
                true));
        Header header = header(nodes, 24, Map.of("transport", "rdma", "gid-index", "3"));
        return new RunRecord(header, rows, failure(slow, blocked));
    }

    public static RunRecord withRows(RunRecord run, Function<Result, Attempt> outcome) {
        List<Result> rows = run.results().stream()
                .map(row -> row.withHistory(List.of(outcome.apply(row))))
                .toList();
        return new RunRecord(run.header(), rows, run.conclusion());
    }

    public static Path write(RunRecord run, Path file) {
        try (RecordWriter writer = RecordWriter.create(file)) {
            writer.write(run.header());
            run.results().forEach(writer::write);
            writer.write(run.conclusion());
        }
        return file;
    }

    public static Attempt measured(long step, long bytesPerSecond) {
        return Attempt.measured(step, reading(bytesPerSecond), Proof.PROVEN);
    }

    private static Reading reading(long bytesPerSecond) {
        return new Reading(bytesPerSecond / 5, 0.2, new Percentiles(698_000, 721_500, 803_000, 1_210_000), null);
    }

    private static Result slowed(Result row) {
        Attempt again = measured(
                        row.outcome().step() + 24,
                        25_000_000_000L + row.outcome().step() * 10_000_000)
                .withCounters(List.of(new CounterRise(Side.SRC, "symbol_error", 12)));
        String why = "52% of comparable pairs";
        return row.withHistory(List.of(
                measured(row.outcome().step(), 24_000_000_000L).judged(Status.SLOW, why),
                again.judged(Status.SLOW, why)));
    }

    private static Conclusion failure(End slow, Result blocked) {
        List<Finding> findings = List.of(
                Finding.of(Kind.PREFLIGHT, "ucx-version")
                        .warning()
                        .saying("node1 has UCX 1.18.1; the others have 1.22.0."),
                Finding.of(Kind.NIC, "slow")
                        .nic(slow)
                        .direction(Direction.SEND)
                        .atSwitch("leaf2", "17")
                        .saying("node2 mlx5_1 sends at 52% of its peers to all 4 partners. Check its cable."),
                Finding.of(Kind.PAIR, "unreachable")
                        .pair(blocked.src(), blocked.dst())
                        .saying("Both NICs reach their other partners. Check the route between them."));
        List<HostStatus> hosts = List.of(
                new HostStatus("node0", Standing.INCONCLUSIVE),
                new HostStatus("node1", Standing.GOOD),
                new HostStatus("node2", Standing.BAD));
        List<Timing> timings =
                List.of(new Timing(Phase.JOIN, 0.41, 2, "node2"), new Timing(Phase.WARM_UP, 12.5, 0, "node0"));
        return new Conclusion(Verdict.FAIL, true, 1, hosts, findings, List.of("4 pairs were retested."), timings, null);
    }

    private static Result row(List<Node> nodes, Transfer transfer, Attempt outcome) {
        End src = End.of(nodes.get(transfer.src().rank()), transfer.src().rail());
        End dst = End.of(nodes.get(transfer.dst().rank()), transfer.dst().rail());
        return new Result(STAGE, src, dst, Operation.WRITE, Transport.RDMA, MESSAGE_BYTES, outcome, List.of(), false);
    }

    private static List<Node> nodes(List<String> hosts, int nics) {
        List<Nic> cards = IntStream.range(0, nics)
                .mapToObj(rail -> Nic.named("mlx5_" + rail, Nic.State.UP, null))
                .toList();
        return IntStream.range(0, hosts.size())
                .mapToObj(rank -> Node.of(rank, hosts.get(rank), cards).withUcx("1.22.0", Map.of()))
                .toList();
    }

    private static Header header(List<Node> nodes, long transfers, Map<String, String> settings) {
        Map<String, String> stageSettings = Map.of("op", "write", "size", "1M", "duration", "200ms");
        return new Header(
                Header.FORMAT,
                "0.1.0",
                Instant.parse("2026-03-01T02:00:00.250Z"),
                "nicp2p",
                settings,
                List.of(new StagePlan(STAGE, "tournament", stageSettings, transfers, transfers, List.of())),
                nodes,
                List.of(),
                List.of("These figures are made up for a test."));
    }
}

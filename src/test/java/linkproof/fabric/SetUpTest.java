package linkproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import linkproof.finding.Figures;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.preflight.OddSetUp;
import linkproof.preflight.Preflight;
import linkproof.preset.Settings;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is read of a NIC's set-up and of a process's CPU time, from made-up trees. */
class SetUpTest {
    @TempDir
    Path root;

    @Test
    void theRocePortWhoseEcnTrustAndArpDifferIsAWarningAndIsQuotedUnderItsOtherFindings() {
        List<Node> nodes = IntStream.range(0, 3).mapToObj(this::roceNode).toList();

        List<Finding> findings = Preflight.findings(nodes, nodes, Settings.NONE);

        assertThat(findings).singleElement().satisfies(warning -> {
            assertThat(warning.id()).isEqualTo("preflight:set-up/node1/mlx5_0");
            assertThat(warning.severity()).isEqualTo(Severity.WARN);
            assertThat(warning.message())
                    .contains(
                            "ECN roce_rp is off, not on for priority 3",
                            "trust is pcp, not dscp",
                            "arp_ignore is 0, not 1");
        });
        Finding slow = Finding.of(Finding.Kind.NIC, "intermittent")
                .nic(End.of(nodes.get(1), 0))
                .showing(new Figures.Intermittent(
                        new Figures.Place(Figures.Extent.NIC, "node1", "mlx5_0", null, 0), 9, 30, 3, null, 0, 9, 0));
        assertThat(slow.message()).contains("cable");
        assertThat(new OddSetUp(nodes).quotedIn(slow).message())
                .contains("trust is pcp, not dscp")
                .doesNotContain("cable");
    }

    private Node roceNode(int rank) {
        boolean odd = rank == 1;
        String port = "sys/class/infiniband/mlx5_0/ports/1/";
        Path host = root.resolve("node" + rank);
        new SysfsTree(host)
                .write(port + "state", "4: ACTIVE")
                .write(port + "link_layer", "Ethernet")
                .write(port + "gid_attrs/ndevs/0", "rail0")
                .net("rail0", "ecn/roce_rp/enable/3", odd ? "0" : "1")
                .net("rail0", "qos/trust", odd ? "pcp" : "dscp")
                .write("proc/sys/net/ipv4/conf/all/arp_ignore", rank == 0 ? "1" : "0")
                .write("proc/sys/net/ipv4/conf/rail0/arp_ignore", rank == 2 ? "1" : "0");
        return Node.of(
                rank,
                "node" + rank,
                List.of(RdmaPort.all(new SysfsFolder(host))
                        .getFirst()
                        .describe(null, -1, Optional.empty(), List.of())));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0::/pod/rank | pod | throttled_usec 250000",
                "4:cpu,cpuacct:/pod/rank | cpu,cpuacct/pod/rank | throttled_time 250000000"
            })
    void throttlingIsReadFromWhicheverCgroupHasTheQuotaAndStealFromTheWorstCpu(
            String membership, String group, String throttled) {
        SysfsTree tree = new SysfsTree(root)
                .write("proc/self/cgroup", "3:cpuset:/\n" + membership)
                .write("sys/fs/cgroup/" + group + "/cpu.stat", "nr_periods 4")
                .write("proc/stat", "cpu  0 0 0 0 0 0 0 10 0 0\ncpu0 0 0 0 0 0 0 0 5 0 0\ncpu1 0 0 0 0 0 0 0 5 0 0");
        CpuTimes times = new CpuTimes(root);
        CpuTimes.CpuSample before = times.now();
        tree.write("sys/fs/cgroup/" + group + "/cpu.stat", "nr_periods 9\n" + throttled)
                .write("proc/stat", "cpu  0 0 0 0 0 0 0 23 0 0\ncpu0 0 0 0 0 0 0 0 7 0 0\ncpu1 0 0 0 0 0 0 0 16 0 0");

        assertThat(times.now().throttled() - before.throttled()).isEqualTo(250_000_000);
        assertThat(times.now().stolenSince(before)).isEqualTo(100_000_000);
    }
}

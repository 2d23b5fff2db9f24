package linkproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Interfaces on top of others. Each interface counts other bytes, so a figure shows whose counters were read. */
class StackedTest {
    private static final Map<String, Integer> SENT =
            Map.of("eth0", 1, "eth1", 10, "pod", 100, "middle", 1000, "top", 10_000);

    private final SysfsTree tree;

    StackedTest(@TempDir Path root) {
        tree = new SysfsTree(root).ethernet("eth0", "0000:10:00.0").ethernet("eth1", "0000:11:00.0");
        tree.virtualInterface("pod").virtualInterface("middle").virtualInterface("top", "10.0.0.1");
    }

    @ParameterizedTest
    @CsvSource({
        "vlan, top>eth0, 1",
        "macvlan, top>middle middle>eth1, 10",
        "vlan, top>middle middle>eth0 middle>eth1, 11",
        "bridge, top>eth0 top>pod, 1",
        "macvlan, top>pod, 100",
        "veth, , 10000",
        "macvlan, , ",
        "ipvlan, , ",
        "vlan, , ",
        "wireguard, , ",
        "vlan, top>middle, "
    })
    void proofComesFromThePortsAtTheBottomOrIsMissing(String kind, String stack, Long expected) {
        tree.kinds.putAll(Map.of("top", kind, "middle", "macvlan", "pod", "veth"));
        Stream.ofNullable(stack)
                .flatMap(links -> Stream.of(links.split(" ")))
                .map(link -> link.split(">"))
                .forEach(ends -> tree.stacked(ends[0], ends[1]));
        List<Nic> top = tree.survey(Transport.TCP, "top");
        Counters counters = tree.counters(Transport.TCP);

        count(0);
        Counters.Snapshot before = counters.snapshot(top);
        count(1);

        assertThat(counters.snapshot(top).since(before).get("top").sentBytes()).isEqualTo(expected);
    }

    @Test
    void itHasTheRateOfItsPort() {
        tree.stacked("top", "eth0");

        assertThat(tree.survey(Transport.TCP, "top")).map(Nic::trueRate).containsExactly(100_000_000_000L);
    }

    @Test
    void aParentWithNoAddressIsPassedOverByAGlobAndRefusedByName() {
        tree.virtualInterface("eth0.7", "10.0.7.1").stacked("eth0.7", "eth0");

        assertThat(tree.survey(Transport.TCP, "eth0*")).map(Nic::name).containsExactly("eth0.7");
        assertThatThrownBy(() -> tree.survey(Transport.TCP, "eth0"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Name that interface instead");
    }

    private void count(int times) {
        tree.write(
                "proc/self/net/dev",
                SENT.entrySet().stream()
                        .map(sent -> sent.getKey() + ": 0 0 0 0 0 0 0 0 " + times * sent.getValue() + " 0 0 0 0 0 0 0")
                        .collect(Collectors.joining("\n")));
    }
}

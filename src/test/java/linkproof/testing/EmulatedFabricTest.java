package linkproof.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class EmulatedFabricTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.emulated(2, 2);

    private final Link a0 = fabric.link(0, 0);
    private final Link a1 = fabric.link(0, 1);
    private final Link b0 = fabric.link(1, 0);
    private final Link b1 = fabric.link(1, 1);

    private boolean reaches(Link from, Link to) {
        return Datagrams.arrive(fabric, from, to);
    }

    @Test
    void eachNodeSeesItsOwnNameAndNics() {
        b0.remove();
        assertThat(fabric.shell("on 0 hostname; on 0 ls /sys/class/net").lines())
                .containsExactly("node0", "lo", "mgmt", "nic0", "nic1");
        assertThat(fabric.shell("on 1 hostname; on 1 ls /sys/class/net").lines())
                .containsExactly("node1", "lo", "mgmt", "nic1");
    }

    @Test
    void aBlackHoleDropsBothDirectionsOfOneNicInSilence() {
        b1.blackHole();
        assertThat(reaches(a0, b1)).isFalse();
        assertThat(a0.receivedBytes())
                .as("room for ARP, but not for an ICMP error")
                .isLessThan(500);
        assertThat(reaches(b1, a0)).isFalse();
        assertThat(reaches(a0, b0)).isTrue();
    }

    @Test
    void aBlockHoldsForOneDirectionOfOnePair() {
        a1.blockTowards(b0);
        assertThat(reaches(a1, b0)).isFalse();
        assertThat(reaches(b0, a1)).isTrue();
        assertThat(reaches(a1, b1)).isTrue();
    }

    @Test
    void isolatedRailsReachOnlyThemselvesUntilReset() {
        fabric.isolateRails();
        assertThat(reaches(a1, b0)).isFalse();
        assertThat(reaches(a1, b1)).isTrue();
        fabric.reset();
        assertThat(reaches(a1, b0)).isTrue();
    }

    @Test
    void withoutItsSourceRuleTrafficLeavesByTheFirstNic() {
        a1.deleteSourceRule();
        assertThat(reaches(a1, b1)).isTrue();
        assertThat(a0.sentBytes()).isGreaterThan(Datagrams.BYTES);
        assertThat(a1.sentBytes()).isLessThan(Datagrams.BYTES);
    }

    @Test
    void aLinkThatWasDownOrUnpluggedComesBackWithItsRoutes() {
        b1.down();
        b0.unplug();
        assertThat(reaches(a0, b1)).isFalse();
        assertThat(fabric.shell("on 1 cat /sys/class/net/nic0/carrier")).isEqualTo("0");
        b1.up();
        assertThat(reaches(b1, a0)).isTrue();
    }

    @Test
    @Tag("timed")
    void theSlowerOfTheTwoShapedEndsSetsTheRate() {
        a1.shapeSending(100);
        b0.shapeReceiving(400);
        assertThat(bytesPerSecond(a1, b0) / Link.payloadCeiling(100)).isBetween(0.3, 1.5);
        b0.shapeReceiving(25);
        assertThat(bytesPerSecond(a1, b0) / Link.payloadCeiling(25)).isBetween(0.3, 1.5);
        assertThat(fabric.shell("on 0 tc -s qdisc show dev nic1; tc -n switch -s qdisc show dev port1_0"))
                .contains("dropped 0")
                .doesNotContainPattern("dropped [1-9]");
    }

    private double bytesPerSecond(Link from, Link to) {
        return new Perftest(fabric, Ucx.V1_22_0, Map.of())
                .bytesPerSecond(from, to, "-t", "ucp_put_bw", "-s", "65536", "-n", "30", "-w", "1");
    }

    @Test
    void processesListsWhatWasStartedAndNothingElse() {
        assertThat(fabric.processes()).isEmpty();
        Running sleeper = fabric.start(1, Map.of(), "sh", "-c", "echo ready; exec sleep 600");
        sleeper.awaitUntil("it was listed", () -> fabric.processes().contains(sleeper.pid() + " sleep 600"));
        fabric.reset();
        assertThat(fabric.processes()).isEmpty();
    }
}

package linkproof.preflight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import linkproof.fabric.LeftOut;
import linkproof.fabric.Nic;
import linkproof.fabric.NicChoice;
import linkproof.fabric.Node;
import linkproof.fabric.Transport;
import linkproof.finding.Finding;
import linkproof.finding.Severity;
import linkproof.hosts.Card;
import linkproof.hosts.HostFault;
import linkproof.hosts.HostLayout;
import linkproof.hosts.MadeUpHost;
import linkproof.preset.Keys;
import linkproof.preset.Settings;
import linkproof.protocol.PathCount;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** From sysfs to the findings, on made-up trees of real servers. {@code MadeUpHostsTest} has the same through the command. */
class RealHostsTest {
    @TempDir
    Path folder;

    private int clusters;

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"AWS_EFA", "AMD_POLLARA", "IWARP"})
    void aHealthyLayoutHasItsComputeFabricChosenAndNoFailure(HostLayout layout) {
        for (int count : List.of(1, 3)) {
            List<Node> nodes = census(layout.hosts(count));

            assertThat(names(nodes.getFirst())).isEqualTo(layout.expected);
            assertThat(nodes.getFirst().leftOut()).hasSize(layout.leftOut);
            assertThat(findings(nodes))
                    .map(finding -> finding.id() + " " + finding.severity())
                    .isEqualTo(layout == HostLayout.HDR_IN_PCIE_3 ? List.of("preflight:pcie warn") : List.of());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFaultIsOneFailureThatNamesItsPart(HostFault fault) {
        String[] words = Stream.concat(fault.settings.stream(), Stream.of("allow-missing"))
                .toArray(String[]::new);

        assertThat(findings(census(fault.hosts(), words), words))
                .filteredOn(finding -> finding.severity() == Severity.FAIL)
                .map(Finding::id)
                .isEqualTo(fault.failures);
    }

    @Test
    void theNamedCardsOfANodeThatLostOneKeepTheirRails() {
        HostFault fault = HostFault.LOST_CARD_WITH_NAMES;

        List<Node> nodes = census(fault.hosts(), fault.settings.getFirst(), "allow-missing");

        assertThat(nodes.get(1).nics())
                .map(Nic::position)
                .isEqualTo(nodes.getFirst().nics().stream().map(Nic::position).toList());
        assertThat(findings(nodes).getFirst().message())
                .contains("Other nodes have mlx5_3 at PCI address 0000:30:00.0");
    }

    @Test
    void eachPortLeftOutHasItsReasonAndItsFlag() {
        List<Node> nodes = census(HostLayout.HGX_H100.hosts(2));

        assertThat(nodes.getFirst().leftOut().getFirst().why()).contains("another kind", "--nics mlx5_1");
        assertThat(LeftOutNotes.on(nodes)).singleElement().asString().contains("--nics mlx5_1,mlx5_2,mlx5_7,mlx5_8");
        assertThat(census(HostLayout.CPU_NODE_WITH_A_SPARE_PORT.hosts(2))
                        .getFirst()
                        .leftOut())
                .map(LeftOut::reason)
                .containsExactly(LeftOut.Reason.SPARE);
    }

    @Test
    void aPodThatIsGrantedOnlyStorageIsRefused() {
        List<MadeUpHost> hosts = HostLayout.DGX_H100.hosts(2);
        hosts.forEach(host -> host.cards.forEach(card -> card.first().granted = !card.gpu));

        assertThatThrownBy(() -> census(hosts, "allow-missing"))
                .hasMessageContainingAll("No NIC of the compute fabric can be opened", "Not granted");
    }

    @Test
    void computeCardsWithoutADriverAreNotReplacedByTheStorageCards() {
        List<MadeUpHost> hosts = HostLayout.DGX_H100.hosts(2);
        hosts.forEach(host -> host.cards.stream().filter(card -> card.gpu).forEach(card -> card.driver = null));

        assertThatThrownBy(() -> Census.requireAUsableNic(census(hosts)))
                .hasMessageContaining("0000:10:00.0 has no RDMA device");
    }

    @Test
    void twoModelsOfServerEachHaveTheirOwnComputeFabric() {
        List<MadeUpHost> hosts = new ArrayList<>(HostLayout.DGX_H100.hosts(4));
        hosts.set(3, HostLayout.HGX_B200.hosts(4).get(3));

        List<Node> nodes = census(hosts);

        assertThat(names(nodes.get(3))).isEqualTo(HostLayout.HGX_B200.expected);
        assertThat(findings(nodes)).isEmpty();
    }

    @Test
    void aNarrowSwitchAboveTwoNicsIsOneFinding() {
        List<MadeUpHost> hosts = HostLayout.BROADCOM.hosts(2);
        hosts.forEach(host -> host.add(0x11).ethernet(400).besideAGpu().switchBus = 0x10);
        hosts.get(1).cards.stream()
                .filter(card -> card.switchBus == 0x10)
                .forEach(card -> card.uplink = new Card.Lanes(4, 8));

        assertThat(findings(census(hosts)))
                .singleElement()
                .extracting(Finding::message)
                .asString()
                .contains("x4 of x16 at 8 of 32 GT/s", "also carries mlx5_0");
    }

    @ParameterizedTest
    @CsvSource({
        "DGX_H100, 400, 2",
        "CONNECTX_8_XDR, 800, 4",
        "HDR_IN_PCIE_3, 110, 1",
        "SOCKET_DIRECT, 200, 1",
        "ROCE_BOND, 400, 2"
    })
    void aNicIsHeldToWhatItsHostCanDoAndGetsThePathsToFillIt(HostLayout layout, long gigabits, int paths) {
        List<Node> nodes = census(layout.hosts(2)).stream()
                .map(node -> node.withUcx("1.22.0", Map.of()))
                .toList();

        assertThat(new Ceilings(nodes, true).expected(nodes.getFirst(), 0) / Inventories.GIGABIT)
                .isEqualTo(gigabits);
        assertThat(PathCount.atLeast(1).most(nodes)).isEqualTo(paths);
    }

    @Test
    void nicsBehindOneLinkShareItOnlyWhileTheyWorkTogether() {
        List<MadeUpHost> hosts = HostLayout.CPU_NODE_WITH_A_SPARE_PORT.hosts(2);
        hosts.forEach(host -> host.at(0x10).with(port -> port.cabled = true).model("0x101b", Card.GEN4));
        List<Node> nodes = census(hosts);

        assertThat(new Ceilings(nodes, true).expected(nodes.getFirst(), 0) / Inventories.GIGABIT)
                .isEqualTo(110);
        assertThat(new Ceilings(nodes, false).expected(nodes.getFirst(), 0) / Inventories.GIGABIT)
                .isEqualTo(200);
    }

    @Test
    void bothFunctionsOfSocketDirectAreDrivenAsOneNicUnlessEachIsNamed() {
        assertThat(census(HostLayout.SOCKET_DIRECT.hosts(2))
                        .getFirst()
                        .nics()
                        .getFirst()
                        .devices())
                .containsExactly("mlx5_0:1", "mlx5_1:1");

        List<Node> named = census(HostLayout.SOCKET_DIRECT.hosts(2), "nics=mlx5_*");

        assertThat(named.getFirst().nics()).map(Nic::devices).containsExactly(List.of("mlx5_0:1"), List.of("mlx5_1:1"));
        assertThat(findings(named)).isEmpty();
    }

    private List<Node> census(List<MadeUpHost> hosts, String... words) {
        Settings settings = Inventories.settings(words);
        NicChoice choice = new NicChoice(
                Transport.RDMA,
                settings.find(Keys.NICS).orElse(List.of()),
                settings.find(Keys.EXCLUDE_NICS).orElse(List.of()),
                -1);
        Path trees = folder.resolve("cluster" + clusters++);
        return Census.take(
                hosts.stream()
                        .map(host -> host.write(trees.resolve("node" + host.rank()))
                                .inventory()
                                .survey(host.rank(), choice))
                        .toList(),
                settings);
    }

    private static List<Finding> findings(List<Node> nodes, String... words) {
        return Preflight.findings(nodes, nodes, Inventories.settings(words));
    }

    private static String names(Node node) {
        return node.nics().stream().map(Nic::name).collect(Collectors.joining(" "));
    }
}

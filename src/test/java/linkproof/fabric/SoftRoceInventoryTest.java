package linkproof.fabric;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import linkproof.fabric.KernelProbe.Answer;
import linkproof.testing.InGuest;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@InGuest
@Tag("long")
class SoftRoceInventoryTest {
    @Test
    void aRealVerbsDeviceIsSurveyedCountedAndAskedForItsMtu() throws IOException {
        try (TestFabric fabric = TestFabric.softRoce(2, 1)) {
            String peer = fabric.link(1, 0).address();

            Answer answer = KernelProbe.ask(fabric, 0, "rxe0_0", peer);

            assertThat(answer.nic())
                    .extracting(Nic::device, Nic::isUp, Nic::software, Nic::linkLayer, Nic::gid)
                    .containsExactly("rxe0_0:1", true, true, "Ethernet", "0000:0000:0000:0000:0000:ffff:0a00:0002");
            assertThat(answer.activeMtu()).isEqualTo(4096);
            assertThat(answer.traffic()).containsOnlyKeys("rxe0_0", "rxe1_0");
            assertThat(answer.traffic().get("rxe0_0").sentBytes()).isNotNull();

            fabric.link(0, 0).down();
            assertThat(KernelProbe.ask(fabric, 0, "rxe0_0", peer).nic())
                    .extracting(Nic::state, Nic::linkDowns)
                    .containsExactly(Nic.State.DOWN, answer.nic().linkDowns() + 1);
        }
    }
}

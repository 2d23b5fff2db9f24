package linkproof.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The nightly preset through the built command, night after night, on links of a known rate. */
@Tag("long")
class NightsOnAFabricTest {
    private static final int MEGABITS = 100;
    private static final int SLOWER = 75;

    @Test
    void aFabricAndThenANicRegressAndRecover() {
        try (TestFabric fabric = TestFabric.emulated(4, 2)) {
            fabric.shape(MEGABITS);
            for (int i = 0; i < 3; i++) {
                assertPassed(night(fabric, 0, 1, 2, 3));
            }

            fabric.shape(SLOWER);
            JsonNode first = night(fabric, 0, 1, 2, 3);
            assertRegression(first, "regression:slow", "new", first);
            assertThat(first.get("findings"))
                    .filteredOn(finding -> finding.get("severity").asText().equals("fail"))
                    .hasSize(1);
            assertRegression(night(fabric, 0, 1, 2, 3), "regression:slow", "ongoing", first);
            fabric.shape(MEGABITS);
            assertCleared(night(fabric, 0, 1, 2, 3), "regression:slow");

            fabric.link(2, 1).shape(SLOWER);
            first = night(fabric, 3, 2, 0);
            assertRegression(first, "regression:slow/node2/nic1", "new", first);
            assertThat(first.get("hosts"))
                    .extracting(host ->
                            host.get("host").asText() + " " + host.get("status").asText())
                    .contains("node2 bad", "node1 untested");
            assertRegression(night(fabric, 2, 1, 3), "regression:slow/node2/nic1", "ongoing", first);
            fabric.shape(MEGABITS);
            assertCleared(night(fabric, 1, 0, 2), "regression:slow/node2/nic1");
        }
    }

    /** Runs on these nodes, in rank order. */
    private static JsonNode night(TestFabric fabric, int... nodes) {
        String coordinator = fabric.managementAddress(nodes[0]) + ":" + fabric.freshPort();
        List<Running> ranks = new ArrayList<>();
        for (int node : nodes) {
            String arguments =
                    "nightly --history history.db --format json --transport tcp --nics nic0,nic1 --coordinator "
                            + coordinator + " --ranks " + nodes.length + " --rank " + ranks.size();
            List<String> command = Stream.concat(
                            Stream.of(Linkproof.COMMAND.toString()), Stream.of(arguments.split(" ")))
                    .toList();
            ranks.add(fabric.start(node, Map.of("LINKPROOF_TOKEN", "token-of-the-test-fabric"), command));
        }
        Outcome outcome = ranks.stream().map(Running::await).toList().getFirst();
        JsonNode report = outcome.json();
        assertThat(outcome.status())
                .as(outcome.err())
                .isEqualTo(report.get("verdict").asText().equals("pass") ? 0 : 1);
        return report;
    }

    private static void assertPassed(JsonNode night) {
        assertThat(night.get("verdict").asText())
                .as("%s", night.get("findings"))
                .isEqualTo("pass");
    }

    private static void assertRegression(JsonNode night, String id, String state, JsonNode firstNight) {
        assertThat(night.get("verdict").asText()).as("%s", night.get("notes")).isEqualTo("fail");
        assertThat(night.get("findings"))
                .filteredOn(finding -> finding.get("kind").asText().equals("regression"))
                .extracting(finding -> List.of(
                        finding.get("id").asText(),
                        finding.at("/age/state").asText(),
                        finding.at("/age/since").asText()))
                .as("%s", night.get("findings"))
                .containsExactly(List.of(id, state, firstNight.get("started").asText()));
    }

    private static void assertCleared(JsonNode night, String id) {
        assertPassed(night);
        assertThat(night.path("cleared").findValuesAsText("id")).contains(id);
    }
}

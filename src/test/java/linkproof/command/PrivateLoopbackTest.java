package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import linkproof.cli.InProcess;
import linkproof.testing.Linkproof;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case runs on a node of its own, whose listening ports are what any other user of it could connect to. */
class PrivateLoopbackTest {
    /** Dropping the capabilities makes an ordinary user. With no namespaces left to make, it is one in a container. */
    private static final String AS_A_USER = "exec unshare --map-user=1000 --map-group=1000 \"$@\"";

    private static final String IN_A_CONTAINER =
            "exec unshare --map-root-user sh -c 'echo 0 >/proc/sys/user/max_user_namespaces; echo 0 >/proc/sys/user/max_net_namespaces; exec \"$@\"' - \"$@\"";

    @ParameterizedTest
    @CsvSource({"root, tcp, proven", "user, tcp, proven", "container, shm, unproven"})
    void noPortListensWhileLocalRanksMeasure(String who, String transport, String path) {
        String start = Map.of("root", "exec \"$@\"", "user", AS_A_USER, "container", IN_A_CONTAINER)
                .get(who);
        try (var fabric = TestFabric.emulated(1, 1)) {
            Path record = fabric.scratch().resolve("run.jsonl");
            List<String> command = new ArrayList<>(List.of("sh", "-c", start, "-", Linkproof.COMMAND.toString()));
            command.addAll(List.of(Printed.asking("nicp2p --local 2 --duration 500ms --record " + record)));
            Running run = fabric.start(0, Map.of(), command);
            run.awaitLines(record, 1);
            run.signalGroup("STOP");

            assertThat(run.processes())
                    .filteredOn(process -> process.contains("EngineMain"))
                    .hasSize(2);
            assertThat(fabric.shell("on 0 ss --no-header --all --tcp --udp")).isEmpty();
            run.signalGroup("CONT");
            assertThat(Printed.by(run.await(), 0).rows())
                    .map(row -> row.text("transport") + " " + row.text("path"))
                    .containsExactly(transport + " " + path, transport + " " + path);
        }
    }

    @Test
    void sharedMemoryNeverStandsInForANic() {
        assertThat(InProcess.refused("nicp2p", "--transport", "shm", "--hosts", "a,b"))
                .contains("crosses no NIC");
        assertThat(InProcess.refused("nicp2p", "--transport", "shm", "--local", "2", "--nics", "eth0"))
                .contains("crosses no NIC");
    }
}

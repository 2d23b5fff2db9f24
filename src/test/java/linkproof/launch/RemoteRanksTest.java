package linkproof.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Running;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code --hosts} through a script that stands in for ssh, and does what the host's name says. */
class RemoteRanksTest {
    @AutoClose
    private final TestFabric fabric = TestFabric.emulated(3, 2);

    private final String rsh = Nicp2p.script(fabric, "rsh", """
            echo "$1" >>called
            case $1 in
              hung*) exec sleep 600 ;;
              locked) printf "root@locked's password: " >&2; exec sleep 600 ;;
              denied) echo "Permission denied (publickey)." >&2; exit 255 ;;
              bare) PATH=/usr/bin:/bin exec sh -c "${2//bin\\/linkproof/bin\\/absent}" ;;
              old) # The bytes of a Hello, which every version must understand.
                printf '<linkproof agent>\\n\\0\\0\\0\\x10\\xb2\\xd1\\x98\\x21\\0\\x03%s\\x05%s\\0' old 0.0.1
                exec sleep 600 ;;
            esac
            printf 'Welcome <linkproof\\r\\n\\0\\xff no newline'
            echo "Authorised users only." >&2
            node=${1%-mgmt}
            exec env -i PATH="$PATH" nsenter --uts="/run/uts/$node" ip netns exec "$node" sh -c "$2"
            """);

    @Test
    void agentsAnswerPastLoginBannersAndGetTheSitesUcxSettings() {
        fabric.shell("printf 'node0\\r\\nnode1 slots=2\\r\\nnode2:4\\r\\nnode0\\r\\n' >hosts");
        Running run = start(Map.of("UCX_LOG_LEVEL", "info", "UCX_NOTE", "it's $a `b`"), "--hostfile", "hosts");
        Outcome outcome = run.await();
        Nicp2p.assertAllPairsPassed(outcome);
        assertThat(outcome.json().findValuesAsText("UCX_NOTE")).hasSize(3).containsOnly("it's $a `b`");
        assertThat(outcome.err()).containsPattern("node2: .*UCX +INFO").doesNotContain("Authorised");
        run.awaitNoProcesses();
    }

    @Test
    @Tag("timed")
    void everyHostThatGivesNoAgentIsNamedWithItsCause() {
        Running run = start(Map.of(), "--hosts", "hung,locked,denied,bare", "--join-timeout", "3s");
        Outcome outcome = run.await();
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err())
                .containsPattern("hung.*did not join within 3 s")
                .containsPattern("locked.*root@locked's password:")
                .containsPattern("denied.*status 255.*Permission denied")
                .containsPattern("bare.*linkproof is neither at");
        run.awaitNoProcesses();
    }

    @Test
    void aHostWithAnotherVersionIsNamed() {
        Outcome outcome = start(Map.of(), "--hosts", "node0,old").await();
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).containsPattern("old.*runs linkproof 0.0.1");
    }

    @Test
    void theReportUsesTheOperatorsNamesForHostsThatJoinAndHostsThatDoNot() {
        Outcome outcome = start(Map.of(), "--hosts=node[0-2]-mgmt,denied", "--allow-missing", "--bad-hosts=bad")
                .await();

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(3);
        assertThat(Nicp2p.passedPairs(outcome)).hasSize(24).contains("node0-mgmt nic0 > node2-mgmt nic1");
        assertThat(outcome.json().at("/incidents/0/host").asText()).isEqualTo("denied");
        assertThat(fabric.scratch().resolve("bad")).isEmptyFile();
    }

    @Test
    void loginsBeyondTheFanOutWaitTheirTurnAndAnInterruptEndsAll() throws IOException {
        Running run = start(Map.of(), "--hosts", "hung[1-100]");
        Path called = fabric.scratch().resolve("called");
        run.awaitLines(called, RemoteRanks.FAN_OUT);
        run.signal("INT");
        assertThat(run.await().status()).isEqualTo(3);
        run.awaitNoProcesses();
        assertThat(Files.readAllLines(called)).hasSize(RemoteRanks.FAN_OUT);
    }

    @Test
    @Tag("timed")
    void aHostIsNotBlamedForThoseThatHangBeforeIt() {
        Outcome outcome = start(Map.of(), "--hosts", "hung[1-64],denied", "--join-timeout", "2s")
                .await();
        assertThat(outcome.err()).containsPattern("denied.*Permission denied");
    }

    @Test
    void ranksGivenInTwoWaysAreRefused() {
        Outcome outcome = Linkproof.run("nicp2p", "--hosts", "node0", "--rsh", "false", "--local", "2");
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains("in two ways");
    }

    private Running start(Map<String, String> environment, String... options) {
        String[] all =
                Stream.concat(Stream.of("--rsh", rsh), Stream.of(options)).toArray(String[]::new);
        return fabric.start(0, environment, Nicp2p.under("", all));
    }
}

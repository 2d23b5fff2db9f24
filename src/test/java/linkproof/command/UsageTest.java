package linkproof.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import linkproof.cli.InProcess;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UsageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nicp2p                                                 | --local N
            nicp3p --local 2                                       | nicp2p
            nicp2p --local 1                                       | One rank has no partner
            nicp2p 0 --local 2                                     | linkproof sweep
            nicp2p 12Q --local 2                                   | 64K, 1M or 1G
            nicp2p --local 2 --duration 5                          | with a unit
            nicp2p --local 2 --duration 1s --iterations 5          | Give one of them
            nicp2p --local 2 --op copy                             | write, read
            nicp2p --local 2 --min-bandwidth 10gb/s                | b is bits and B is bytes
            nicp2p --local 2 --units furlongs                      | GB/s
            nicp2p --local 2 --gid-index 3                         | applies to RDMA
            nicp2p --local 2 --record /nowhere/run.jsonl           | /nowhere/run.jsonl
            nicp2p --rank 0 --ranks 2                              | go together
            nicp2p --rank 2 --ranks 2 --coordinator 127.0.0.1:7400 | from 0 to 1
            report /nowhere/run.jsonl                              | /nowhere/run.jsonl
            nicp2p --local 2 --tuning /nowhere/tuning.toml         | /nowhere/tuning.toml
            latency --local 2 --window 4                           | one message in flight
            nicp2p --local 2 --window 4 --flush-every 8            | --flush-every
            tune --local 3                                         | takes 2 ranks
            tune --local 2 --repeats 1                             | from 3 to 1000
            tune --merge a.toml --local 2                          | no use for --local
            """)
    void badUsageIsRefusedWithAdviceAndNoStackTrace(String commandLine, String advice) {
        assertThat(InProcess.refused(commandLine.split(" "))).contains(advice).doesNotContain("\tat ");
    }

    /** Refusals by the parser, by the ranks and by the launch. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nicp2p --local 2 --paralel                             | Did you mean --parallel
            nicp2p --local 2 --transport tcp --nics nosuch0        | nosuch0
            nicp2p --rank 0 --ranks 2 --coordinator 127.0.0.1:7400 | LINKPROOF_TOKEN
            """)
    void aRefusalExits2AndLeavesStandardOutputEmpty(String commandLine, String advice) {
        assertRefused(Linkproof.run(commandLine.split(" ")), advice);
    }

    @Test
    void aUcxThatCannotLoadIsRefused(@TempDir Path prefix) throws Exception {
        Files.writeString(prefix.resolve("libucp.so.0"), "not a library");

        assertRefused(
                Linkproof.run(Map.of("LINKPROOF_UCX", prefix.toString()), "nicp2p", "--local", "2"),
                "UCX cannot be loaded");
    }

    @Test
    void aUcxSettingThatUcxRejectsIsNamed() {
        assertRefused(Linkproof.run(Map.of("UCX_ZCOPY_THRESH", "soon"), "nicp2p", "--local", "2"), "ZCOPY_THRESH");
    }

    @Test
    void aRecordRendersAsTheLiveRunDidInAnotherLocale(@TempDir Path folder) {
        String record = folder.resolve("run record.jsonl").toString();
        var arabic = Map.of("LC_ALL", "de_DE.UTF-8", "LINKPROOF_JAVA_OPTIONS", "-Duser.language=ar -Duser.country=EG");

        Outcome live = Linkproof.run("nicp2p", "--local", "3", "--duration", "10ms", "--record", record, "--timings");
        Outcome again = Linkproof.run(arabic, "report", record);

        assertThat(live.status()).as("%s", live).isZero();
        assertThat(live.out()).contains("measures no NIC", "6 ok").doesNotContain("Timings");
        assertThat(live.err())
                .containsOnlyOnce("Timings")
                .contains("start", "join", "connect", "warm-up", "measure", "check");
        assertThat(again.status()).isZero();
        assertThat(again.out()).isEqualTo(live.out());
    }

    @Test
    void nicsListsThisNodeWithItsUcx() {
        Outcome outcome = Linkproof.run("nics", "--transport", "tcp", "--nics", "lo", "--format", "json");

        assertThat(outcome.status()).as("%s", outcome).isZero();
        assertThat(outcome.json().findValuesAsText("name")).containsExactly("lo");
        assertThat(outcome.json().findValuesAsText("ucx_version"))
                .singleElement()
                .asString()
                .startsWith("1.");
    }

    private static void assertRefused(Outcome outcome, String advice) {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(advice).doesNotContain("\tat ");
    }
}

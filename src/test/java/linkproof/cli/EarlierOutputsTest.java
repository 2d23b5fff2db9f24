package linkproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkproof.history.History;
import linkproof.history.store.StoredRun;
import linkproof.record.Conclusion;
import linkproof.record.RecordReader;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.result.Header;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.Running;
import linkproof.units.ByteSize;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a command does to the files that are there before it. In a command line, @ stands for the test's folder. */
class EarlierOutputsTest {
    private static final RunRecord PASSED = SampleRuns.healthy(3, 1);
    private static final String REPORTS = " --report @a.txt --report @a.prom --good-hosts @good";
    private static final ByteSize CACHE = ByteSize.parse("1M");

    @TempDir
    private Path folder;

    @BeforeEach
    void leaveWhatAPassingRunWould() throws IOException {
        SampleRuns.write(PASSED, at("run.jsonl"));
        Files.writeString(at("a.txt"), "PASS");
        Files.writeString(at("a.prom"), "PASS");
        Files.writeString(at("good"), "node0\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "nicp2p",
                "nicp3p --local 2",
                "nicp2p --local 2 --paralel",
                "--paralel nicp2p --local 2",
                "nicp2p --local two",
                "nicp2p --local 2 --format yaml",
                "nicp2p --local 2 --top",
                "nicp2p --local 2 --duration 5",
                "nicp2p 1M extra --local 2",
                "nicp2p --local 2 --report @a.pdf",
                "nicp2p --local 2 --bad-hosts @no/bad",
                "nicp2p --local 2 --bad-hosts @good",
                "nicp2p --rank 0 --ranks 2"
            })
    void aRefusedRunLeavesNoEarlierResultUnderItsNamesAndLosesNone(String command) {
        refused(command + " --record @run.jsonl" + REPORTS);

        assertThat(folder.toFile().list())
                .containsOnly("run.jsonl.previous", "a.txt.previous", "a.prom.previous", "good");
        assertThat(at("good")).isEmptyFile();
        assertThat(RecordReader.read(at("run.jsonl.previous"))).isEqualTo(PASSED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "report @none.jsonl",
                "report @run.jsonl --formt json",
                "reprot @run.jsonl",
                "history import @run.jsonl --histroy @h.db",
                "nicp2p --local 2 --resume @run.jsonl --record @run.jsonl --paralel"
            })
    void aRefusedCommandLeavesTheRecordThatItWasToRead(String command) {
        refused(command + REPORTS);

        assertThat(folder.toFile().list()).containsOnly("run.jsonl", "a.txt.previous", "a.prom.previous", "good");
        assertThat(at("good")).isEmptyFile();
        assertThat(RecordReader.read(at("run.jsonl"))).isEqualTo(PASSED);
    }

    @Test
    void aRankOtherThanTheCoordinatorTouchesNoFile() {
        refused("nicp2p --rank 1 --ranks 2 --coordinator 127.0.0.1:7400 --paralel --record @run.jsonl" + REPORTS);

        assertThat(folder.toFile().list()).containsOnly("run.jsonl", "a.txt", "a.prom", "good");
        assertThat(at("good")).hasContent("node0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nicp2p --local 2 --topology @in.csv --record @in.csv     | in.csv      | would overwrite
            nicp2p --local 2 --tuning @table --record @link          | table       | would overwrite
            nicp2p --hostfile @hosts --rsh false --record @hosts     | hosts       | would overwrite
            nicp2p --local 2 --history @h.db --record @h.db          | h.db        | would overwrite
            nicp2p --local 2 --record @h.db                          | h.db        | would overwrite a history
            @my.toml --local 2 --record @my.toml                     | my.toml     | would overwrite
            @my.toml --local 2 --bad-hosts @my.toml                  | my.toml     | would overwrite
            @my.toml --local 2 --good-hosts @site.toml               | site.toml   | would overwrite
            @my.toml --local 2 --report @in.csv                      | in.csv      | would overwrite
            @my.toml --local 2 --record @table                       | table       | would overwrite
            @faulty.toml --local 2 --record @in.csv                  | in.csv      | not a setting
            @my.toml --local 2 --paralel --bad-hosts @in.csv         | in.csv      | --parallel
            --sede 1 @my.toml --local 2 --bad-hosts @my.toml         | my.toml     | --sede
            nicp2p --hostfil @hosts --good-hosts @hosts              | hosts       | --hostfile
            nicp2p --hostfil=@hosts --good-hosts @hosts              | hosts       | --hostfile
            """)
    void noOutputReplacesAnInput(String command, String input, String advice) throws IOException {
        Files.writeString(at("in.csv"), "host,nic,switch,port\n");
        Files.createSymbolicLink(at("link"), Files.writeString(at("table"), "format = 1\n"));
        Files.writeString(at("hosts"), "node0\nnode1\n");
        Files.writeString(at("site.toml"), "extends = 'nicp2p'\ntopology = 'in.csv'\n");
        Files.writeString(at("my.toml"), "extends = 'site.toml'\ntuning = 'table'\n");
        Files.writeString(at("faulty.toml"), "extends = 'site.toml'\nparalel = true\n");
        History.toAddTo(at("h.db"), CACHE).close();
        byte[] before = Files.readAllBytes(at(input));

        assertThat(refused(command)).contains(advice);
        assertThat(at(input)).hasBinaryContent(before);
    }

    @Test
    void whatIsNoListOfHostsIsKeptWhenAListTakesItsName() {
        assertThat(refused("nicp2p --bad-hosts @run.jsonl")).contains("run.jsonl.previous");

        assertThat(at("run.jsonl")).isEmptyFile();
        assertThat(RecordReader.read(at("run.jsonl.previous"))).isEqualTo(PASSED);
    }

    @Test
    void aSecondRunIsRefusedTheRecordOfOneUnderWayWhichAKillLeavesWithNoEarlierPass() throws IOException {
        try (Running first = Linkproof.start(words("nicp2p --local 2 --duration 1m --record @run.jsonl" + REPORTS))) {
            first.awaitUntil("it took the record", () -> Files.exists(at("run.jsonl.previous")));
            first.awaitLines(at("run.jsonl"), 1);
            String header = Files.readString(at("run.jsonl"));

            assertThat(refused("nicp2p --local 2 --record @./run.jsonl")).contains("Another run is writing");
            assertThat(refused("nicp2p --local 2 --resume @run.jsonl")).contains("Another run is writing");
            assertThat(at("run.jsonl")).hasContent(header);
        }
        assertThat(folder.toFile().list())
                .containsOnly("run.jsonl", "run.jsonl.previous", "a.txt.previous", "a.prom", "good");
        assertThat(refused("nicp2p --record @run.jsonl")).contains("run.jsonl.previous.2");
    }

    @Test
    void aRunThatLosesAnOutputIsIncompleteInItsRecordAndItsHistory() throws IOException {
        Outcome outcome = Linkproof.run(words(
                "nicp2p --local 2 --duration 5ms --record @run.jsonl --history @h.db --report @a.txt --log /dev/full"));

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(3);
        assertThat(at("run.jsonl")).content().containsOnlyOnce("verdict").contains("\"verdict\":\"incomplete\"");
        assertThat(at("a.txt")).content().contains("Verdict: INCOMPLETE");
        assertThat(folder.toFile().list()).containsOnly("run.jsonl", "h.db", "a.txt", "a.prom", "good");
        try (History history = History.existing(at("h.db"), CACHE)) {
            assertThat(history.list(9).runs())
                    .extracting(StoredRun::conclusion)
                    .extracting(Conclusion::verdict)
                    .containsExactly(Verdict.INCOMPLETE);
        }
    }

    @Test
    void aRankThatNeverJoinedIsInNoListThoughAHostOfSuchANameIs() {
        RunRecord run = SampleRuns.healthy(List.of("node0", "rank1", "rank2"), 1);
        Header old = run.header();
        Header header = new Header(
                old.format(),
                old.version(),
                old.started(),
                old.preset(),
                old.settings(),
                old.stages(),
                old.inventory().stream()
                        .map(node -> node.rank() == 2 ? node.lostBecause("did not join") : node)
                        .toList(),
                List.of(),
                old.notes());
        // A resumption that node0 did not join knows it as rank0.
        List<HostStatus> bad = Stream.of("rank0", "rank1", "rank2")
                .map(host -> new HostStatus(host, Standing.BAD))
                .toList();
        Conclusion failed = new Conclusion(Verdict.FAIL, false, 0, bad, List.of(), List.of(), List.of(), null);
        SampleRuns.write(new RunRecord(header, run.results(), failed), at("run.jsonl"));

        assertThat(Linkproof.run(words("report @run.jsonl --bad-hosts @bad")).status())
                .isEqualTo(1);
        assertThat(at("bad")).hasContent("rank1");
    }

    @Test
    void aPresetFromAPipeIsReadOnceAndALogBehindADescriptorKeepsItsName() throws IOException {
        Files.writeString(at("log"), "A line of the job's log.\n");

        Outcome outcome = Linkproof.inShell(
                Map.of("LOG", at("log").toString()),
                "echo \"extends = 'nicp2p'\" | linkproof /dev/stdin --local 1 --bad-hosts /dev/stdout >>\"$LOG\"");

        assertThat(outcome.err()).contains("One rank has no partner");
        assertThat(at("log")).hasContent("A line of the job's log.");
    }

    /** Runs the command in this process, and returns its standard error. */
    private String refused(String command) {
        return InProcess.refused(words(command));
    }

    private String[] words(String command) {
        return command.replace("@", folder + "/").split(" ");
    }

    private Path at(String name) {
        return folder.resolve(name);
    }
}

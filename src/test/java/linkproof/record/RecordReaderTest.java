package linkproof.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import linkproof.Json;
import linkproof.Refusal;
import linkproof.report.Format;
import linkproof.report.View;
import linkproof.result.Result;
import linkproof.verdict.HostStatus;
import linkproof.verdict.HostStatus.Standing;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecordReaderTest {
    private static final RunRecord RUN = SampleRuns.faulty();

    private Path file;
    private List<String> lines;

    /** The sample is what a release wrote, so it never changes: later releases must go on reading it. */
    @BeforeEach
    void loadTheSampleOfFormat1(@TempDir Path folder) throws IOException {
        file = folder.resolve("run.jsonl");
        try (InputStream sample = getClass().getResourceAsStream("format-1.jsonl")) {
            lines = new ArrayList<>(
                    new String(sample.readAllBytes(), UTF_8).lines().toList());
        }
    }

    @Test
    void aRecordOfFormat1IsReadWhole() throws IOException {
        assertThat(read(lines)).isEqualTo(RUN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFF", "\uFEFF\r\n", "\n\n"})
    void anEditorsByteOrderMarkLineEndsAndBlankLinesChangeNothing(String start) throws IOException {
        Files.writeString(file, start + String.join("\r\n \t\r\n", lines));

        assertThat(RecordReader.read(file)).isEqualTo(RUN);
    }

    @Test
    void fieldsOfLaterReleasesAreIgnored() throws IOException {
        lines.replaceAll(line -> "{\"later\":[1]," + line.substring(1));

        assertThat(read(lines)).isEqualTo(RUN);
    }

    @Test
    void aLineTornAtAnyByteCostsOnlyThatLine() throws IOException {
        byte[] whole = (String.join("\n", lines.subList(0, 3)) + "\n").getBytes(UTF_8);
        byte[] all =
                (String.join("\n", lines.subList(0, 4)).replaceFirst("}$", ",\"detail\":\"\u00e9\"}")).getBytes(UTF_8);
        for (int length = whole.length; length < all.length; length++) {
            Files.write(file, Arrays.copyOf(all, length));

            assertThat(RecordReader.read(file).results())
                    .isEqualTo(RUN.results().subList(0, 2));
        }
    }

    @Test
    void withoutAClosingLineTheRunIsIncompleteAndNoHostIsGood() throws IOException {
        Conclusion conclusion = read(lines.subList(0, 3)).conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(conclusion.stopped()).contains("no closing line");
        assertThat(conclusion.unproven()).isEqualTo(1);
        assertThat(conclusion.hosts())
                .extracting(HostStatus::status)
                .containsExactly(Standing.UNTESTED, Standing.INCONCLUSIVE, Standing.INCONCLUSIVE);
    }

    @Test
    void aRowThatFailedOutranksTheMissingClosingLineUnlessItIsAProbe() throws IOException {
        String unreachable = lines.get(10);
        String probe = unreachable.replaceFirst("}$", ",\"probe\":true}");

        assertThat(read(List.of(lines.getFirst(), unreachable)).conclusion().verdict())
                .isEqualTo(Verdict.FAIL);
        assertThat(read(List.of(lines.getFirst(), probe)).conclusion().verdict())
                .isEqualTo(Verdict.INCOMPLETE);
    }

    @Test
    void aLaterLineReplacesItsRowInPlaceAndVoidsTheClosingLineBeforeIt() throws IOException {
        Result retested = RUN.results().get(1).retested(SampleRuns.measured(99, 1_000));
        lines.add(Json.MAPPER.writeValueAsString(retested));
        RunRecord run = read(lines);

        assertThat(run.results()).hasSameSizeAs(RUN.results()).element(1).isEqualTo(retested);
        assertThat(run.conclusion().stopped()).contains("no closing line");
        assertThat(run.conclusion().findings()).isEmpty();
    }

    @Test
    void aPassThatLacksRowsIsIncompleteAndClearsNoHost() throws IOException {
        List<String> passed = linesOf(SampleRuns.healthy(3, 1));
        assertThat(read(passed).conclusion().verdict()).isEqualTo(Verdict.PASS);
        passed.subList(3, 7).clear();

        Conclusion conclusion = read(passed).conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(conclusion.stopped()).contains("stage bandwidth has 2 of its 6 rows");
        assertThat(conclusion.hosts()).hasSize(3).noneMatch(host -> host.status() == Standing.GOOD);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        2 | }$               | ,"probe":true}               | INCOMPLETE | 5 of its 6 rows
        2 | "bandwidth"      | "other"                      | INCOMPLETE | 5 of its 6 rows
        1 | "transfers":6    | "transfers":7                | INCOMPLETE | 6 of its 7 rows
        2 | "status":"ok"    | "status":"slow"              | FAIL       | findings say fail
        8 | }$               | ,"stopped":"Ctrl-C."}        | INCOMPLETE | findings say incomplete
        8 | "host":"node2"   | "host":"node9"               | INCOMPLETE | node9 good, which has no row
        """)
    void aPassThatTheRecordContradictsDoesNotStand(
            int line, String pattern, String replacement, Verdict verdict, String why) throws IOException {
        List<String> passed = linesOf(SampleRuns.healthy(3, 1));
        passed.set(line - 1, passed.get(line - 1).replaceFirst(pattern, replacement));

        Conclusion conclusion = read(passed).conclusion();

        assertThat(conclusion.verdict()).isEqualTo(verdict);
        assertThat(conclusion.stopped()).contains(why);
    }

    @Test
    void aFailureKeepsItsFindingsAndBadHostsWhateverIsDoneToItsRowsAndVerdict() throws IOException {
        lines.removeIf(line -> line.matches("\\{\"stage\".*\"status\":\"(slow|unreachable)\".*"));
        lines.replaceAll(line -> line.replace("\"verdict\":\"fail\"", "\"verdict\":\"pass\""));

        Conclusion conclusion = read(lines).conclusion();

        assertThat(conclusion.verdict()).isEqualTo(Verdict.FAIL);
        assertThat(conclusion.stopped()).contains("19 of its 24 rows", "findings say fail");
        assertThat(conclusion.findings()).isEqualTo(RUN.conclusion().findings());
        assertThat(conclusion.hosts())
                .extracting(HostStatus::status)
                .containsExactly(Standing.INCONCLUSIVE, Standing.INCONCLUSIVE, Standing.BAD);
    }

    @Test
    void anInterruptedRunOwesNoRowsAndIsShownAsStored() throws IOException {
        RunRecord whole = SampleRuns.healthy(3, 2);
        RunRecord interrupted = new RunRecord(
                whole.header(),
                whole.results().subList(0, 20),
                whole.conclusion().incomplete("Ctrl-C."));

        assertThat(read(linesOf(interrupted))).isEqualTo(interrupted);
    }

    @Test
    void rowsShareTheirEnds() throws IOException {
        List<Result> rows = read(lines).results();

        assertThat(rows.get(0).src()).isSameAs(rows.get(4).dst());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        3  | }$                  | ''                | it is not JSON
        3  | }$                  | }{}               | it is not JSON
        3  | .+                  | null              | not a JSON object
        3  | "status":"ok",      | ''                | status
        3  | "status":"ok"       | "status":"fine"   | status
        3  | "status":"ok"       | "status":0        | status
        3  | "host":"node1",     | ''                | 'src.host'
        3  | "attempts":\\[]     | "attempts":[null] | attempts
        1  | "inventory"         | "other"           | 'inventory'
        27 | "message"           | "other"           | 'findings.message'
        1  | "format":1          | "format":2        | has format 2
        1  | "format":1,         | ''                | not the header
        1  | .+                  | node0 slots=8     | not the header
        3  | .+                  | {"format":1}      | a second run record
        """)
    void damageIsRefusedWithItsFileLineAndCause(int line, String pattern, String replacement, String cause) {
        lines.set(line - 1, lines.get(line - 1).replaceFirst(pattern, replacement));

        assertThatThrownBy(() -> read(lines))
                .isInstanceOf(Refusal.class)
                .hasMessageStartingWith(file + ", line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @Test
    void aJsonReportIsToldFromARecordHoweverItIsLaidOut() throws IOException {
        try (PrintWriter out = new PrintWriter(file.toFile(), UTF_8)) {
            Format.JSON.write(RUN, new View(null, 10, null), out);
        }
        assertThatThrownBy(() -> RecordReader.read(file)).hasMessageContaining("--format json");

        List<String> oneLine = List.of(Json.MAPPER.readTree(file.toFile()).toString());
        assertThatThrownBy(() -> read(oneLine)).hasMessageContaining("--format json");
    }

    @Test
    void aMissingOrEmptyFileIsRefusedByName() {
        assertThatThrownBy(() -> RecordReader.read(file))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Cannot read the run record " + file);
        assertThatThrownBy(() -> read(List.of())).isInstanceOf(Refusal.class).hasMessageContaining(file + " is empty");
    }

    @Test
    void aLineWithoutEndIsRefusedAtTheLimit() {
        assertThatThrownBy(() -> RecordReader.read(Path.of("/dev/zero")))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("line 1 is longer than");
    }

    private List<String> linesOf(RunRecord run) throws IOException {
        return Files.readAllLines(SampleRuns.write(run, file));
    }

    private RunRecord read(List<String> content) throws IOException {
        return RecordReader.read(Files.write(file, content));
    }
}

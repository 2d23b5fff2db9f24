package linkproof.tuning;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import linkproof.Refusal;
import linkproof.fabric.Operation;
import linkproof.fabric.Transport;
import linkproof.units.ByteSize;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFileTest {
    private static final Path FORMAT_1 = Path.of("src/test/resources/linkproof/tuning/format-1.toml");

    @TempDir
    Path folder;

    @Test
    void aTableOfFormat1OpensWhole() {
        var chosen = new Choice(24, 6, 3);

        assertThat(TableReader.read(FORMAT_1))
                .isEqualTo(new TuningTable(
                        List.of("A sample with made-up figures"),
                        List.of(
                                new Rule(
                                        new Workload(Transport.RDMA, Operation.READ, ByteSize.parse("1M")),
                                        new Choice(32, 16, 2),
                                        1,
                                        List.of()),
                                new Rule(
                                        new Workload(Transport.TCP, Operation.WRITE, ByteSize.parse("64K")),
                                        chosen,
                                        2,
                                        List.of(
                                                new Score(new Choice(8, 4, 1), 0.712, 0.021),
                                                new Score(chosen, 1, 0.008))))));
    }

    @Test
    void whatIsWrittenReadsBackWhateverAHostIsCalled() throws IOException {
        var table = new TuningTable(
                List.of("\"]\n[[rule]] \\ \177\033 узел"),
                TableReader.read(FORMAT_1).rules());
        var text = new StringWriter();
        TableWriter.write(table, new PrintWriter(text));

        assertThat(read(text.toString(), UTF_8)).isEqualTo(table);
    }

    @Test
    void howItWasSavedOrTypedChangesNothing() throws IOException {
        String typed = Files.readString(FORMAT_1)
                .replace("flush-every", "Flush-Every")
                .replace("\"tcp\"", "\"TCP\"")
                .replace("64K", "64k")
                .replace("[[rule]]", "\n# ours\n[[Rule]]")
                .replace("\n", "\r\n");

        assertThat(read("\uFEFF" + typed, UTF_8)).isEqualTo(TableReader.read(FORMAT_1));
        assertThat(read("\uFEFF" + typed, UTF_16LE)).isEqualTo(TableReader.read(FORMAT_1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format = 1       | format = 2                | reads up to format 1
            sources =        | source =                  | sources
            format = 1       | ''                        | no tuning table
            format = 1       | format = "1"              | without quotes
            format = 1       | format = 1.9              | no tuning table
            clusters = 2     | format = 1                | tune --merge
            window = 32      | windw = 32                | window
            window = 32      | ''                        | rule 1: window is missing
            window = 32      | window = 0                | window
            window = 32      | window = 8                | flush-every cannot be more than the window
            clusters = 2     | duration = "1s"           | rule 2: duration does not belong here
            share = 0.712    | share = "71%"             | measurement 1: share takes a number
            size = "1M"      | size = 1M                 | need quotes
            """)
    void aMistakeIsNamedWithItsPlace(String right, String wrong, String message) throws IOException {
        String text = Files.readString(FORMAT_1).replace(right, wrong);

        assertThatThrownBy(() -> read(text, UTF_8))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("tuning.toml", message);
    }

    @Test
    void anEmptyFileAndARepeatedCandidateAreNamed() throws IOException {
        String twice = Files.readString(FORMAT_1).replaceFirst("(?m)^.*share = 0.712.*\n", "$0$0");

        assertThatThrownBy(() -> read("", UTF_8)).hasMessageContaining("is empty");
        assertThatThrownBy(() -> read(twice, UTF_8)).hasMessageContaining("measured twice");
    }

    @Test
    void twoRulesForOneWorkloadAreRefused() throws IOException {
        String text = Files.readString(FORMAT_1);

        assertThatThrownBy(() -> read(text + text.substring(text.lastIndexOf("[[rule]]")), UTF_8))
                .hasMessageContaining("already a rule for tcp write 64K");
    }

    @Test
    void theShippedTcpRulesFollowFromTheirMeasurementsAndTheRdmaRulesClaimNone() {
        List<Rule> rules = TableReader.read(Path.of("tuning/default.toml")).rules();

        assertThat(rules)
                .isNotEmpty()
                .allMatch(rule -> rule.isMeasured() == (rule.workload().transport() == Transport.TCP));
        assertThat(rules)
                .filteredOn(Rule::isMeasured)
                .isNotEmpty()
                .allMatch(rule -> rule.equals(Rule.chosen(rule.workload(), rule.clusters(), rule.scores())));
    }

    @Test
    void theShippedRulesKeepEightMegabytesOfLargeMessagesInFlight() {
        assertThat(TableReader.read(Path.of("tuning/default.toml")).rules())
                .filteredOn(rule -> rule.workload().size().bytes() >= 64 << 10)
                .isNotEmpty()
                .allMatch(
                        rule -> rule.choice().window() * rule.workload().size().bytes() >= 8 << 20);
    }

    private TuningTable read(String text, Charset charset) throws IOException {
        return TableReader.read(Files.writeString(folder.resolve("tuning.toml"), text, charset));
    }
}

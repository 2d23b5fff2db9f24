package linkproof.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.testing.Linkproof;
import linkproof.testing.Outcome;
import linkproof.testing.TestFabric;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportFilesTest {
    @TempDir
    private Path folder;

    @Test
    void eachFileGetsTheFormatOfItsExtensionAndNothingElseIsLeft() throws IOException {
        Outcome outcome = Linkproof.run(
                "report",
                record(SampleRuns.faulty()),
                "--report",
                at("a.XML"),
                "--report",
                at("a.prom"),
                "--report",
                at("a.csv"));

        assertThat(outcome.status()).as(outcome.toString()).isEqualTo(1);
        assertThat(outcome.out()).endsWith("Verdict: FAIL\n");
        assertThat(folder.resolve("a.XML")).content().contains("<failure");
        assertThat(folder.resolve("a.prom")).content().contains("verdict=\"fail\"} 1");
        assertThat(folder.resolve("a.csv")).content().startsWith("stage,");
        assertThat(folder.toFile().list()).containsOnly("run.json", "a.XML", "a.prom", "a.csv");
    }

    @Test
    void aReportReplacesTheOldOneWholeThroughItsLinkAndKeepsItsMode() throws IOException {
        Path real = Files.writeString(folder.resolve("real"), "old");
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path openInAReader = Files.createLink(folder.resolve("reader"), real);
        Path link = Files.createSymbolicLink(folder.resolve("a.prom"), Path.of("real"));

        Linkproof.run("report", record(SampleRuns.faulty()), "--report", link.toString());

        assertThat(link).isSymbolicLink();
        assertThat(real).content().startsWith("# HELP");
        assertThat(openInAReader).hasContent("old");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aFileThatCannotBeWrittenIsRefusedBeforeMeasuringAndEarlierReportsSurvive() throws IOException {
        Files.writeString(folder.resolve("a.prom"), "old");
        Files.createDirectory(folder.resolve("folder.xml"));

        Map.of("no/a.xml", "No such file", "folder.xml", "not a plain file", "a.pdf", "no known extension")
                .forEach((name, cause) -> assertThat(InProcess.refused(
                                "nicp2p", "--local", "2", "--report", at("a.prom"), "--report", at(name)))
                        .contains(name, cause));
        assertThat(folder.resolve("a.prom.previous")).hasContent("old");
        assertThat(folder.toFile().list()).containsOnly("a.prom.previous", "folder.xml");
    }

    @Test
    void noOutputOverwritesTheRecordOrAnInput() throws IOException {
        String record = record(SampleRuns.faulty());
        String before = Files.readString(Path.of(record));
        Files.createSymbolicLink(folder.resolve("link.json"), Path.of("new.json"));

        for (List<String> arguments : List.of(
                List.of("report", record, "--report", at("./run.json")),
                List.of("report", record, "--bad-hosts", record),
                List.of("nicp2p", "--local", "2", "--resume", record, "--report", record),
                List.of("nicp2p", "--local", "2", "--topology", record, "--report", record),
                List.of("nicp2p", "--local", "2", "--record", at("new.json"), "--report", at("link.json")))) {
            assertThat(InProcess.refused(arguments.toArray(String[]::new))).contains("would overwrite");
        }
        assertThat(Path.of(record)).hasContent(before);
    }

    @Test
    void aFullDiskKeepsTheOldReportAndMakesEveryOtherIncomplete() {
        String record = record(SampleRuns.healthy(30, 2));
        try (var fabric = TestFabric.emulated(2, 1)) {
            String said = fabric.shell("""
                    mkdir small && mount -t tmpfs -o size=16k none small && echo old >small/a.json
                    '%s' report '%s' --report a.xml --report small/a.json --results all >table 2>errors || echo "exit $?"
                    cat errors a.xml small/a.json.previous && tail -n 1 table && ls -A small && umount small
                    """.formatted(Linkproof.COMMAND, record));

            assertThat(said)
                    .containsSubsequence(
                            "exit 3", "small/a.json could not be written", "<error ", "old", "Verdict: INCOMPLETE")
                    .doesNotContain(".tmp");
        }
    }

    private String record(RunRecord run) {
        return SampleRuns.write(run, folder.resolve("run.json")).toString();
    }

    private String at(String name) {
        return folder + "/" + name;
    }
}

package linkproof.record;

import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import linkproof.Refusal;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordWriterTest {
    private static final RunRecord RUN = SampleRuns.faulty();

    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("run.jsonl");
    }

    @Test
    void eachLineCanBeReadAsSoonAsItIsFlushed() throws IOException {
        Files.writeString(file, "an older record\n");
        try (RecordWriter writer = RecordWriter.create(file)) {
            writer.write(RUN.header());
            RUN.results().forEach(writer::write);
            writer.flush();
            assertThat(RecordReader.read(file).results()).isEqualTo(RUN.results());

            writer.write(RUN.conclusion());
            assertThat(RecordReader.read(file)).isEqualTo(RUN);
            assertThat(writer.failure()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"stage\":\"band", "{\"stage\":\r\n\r\n", "\0\0\0\0"})
    void aResumedRecordContinuesAfterItsLastWholeLine(String torn) throws IOException {
        writeTheFirstFiveRows();
        Files.writeString(file, torn, APPEND);

        assertThat(resumed()).isEqualTo(RUN);
    }

    @Test
    void aWholeLastLineIsKeptThoughItsLineBreakIsMissing() throws IOException {
        writeTheFirstFiveRows();
        Files.writeString(file, Files.readString(file).strip());

        assertThat(resumed()).isEqualTo(RUN);
    }

    @Test
    void aResumedRecordsNewClosingLineReplacesTheOld() {
        writeTheFirstFiveRows();
        try (RecordWriter writer = RecordWriter.append(file)) {
            writer.write(
                    new Conclusion(Verdict.INCOMPLETE, false, 0, List.of(), List.of(), List.of(), List.of(), "Ctrl-C"));
        }
        assertThat(RecordReader.read(file).conclusion().stopped()).isEqualTo("Ctrl-C");

        assertThat(resumed()).isEqualTo(RUN);
    }

    @Test
    void anEarlierRecordGivesUpItsNameAtOnceAndGoesOnlyWhenTheNewOneIsWhole() throws IOException {
        Files.setPosixFilePermissions(SampleRuns.write(RUN, file), PosixFilePermissions.fromString("rw-r-----"));
        Path kept = file.resolveSibling("run.jsonl.previous");
        try (RecordWriter writer = RecordWriter.create(file)) {
            assertThat(file).isEmptyFile();
            writer.write(RUN.header());
            assertThat(RecordReader.read(kept)).isEqualTo(RUN);

            writer.write(RUN.conclusion());
        }
        assertThat(kept).doesNotExist();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void aFileThatIsNoRecordIsKeptForGoodAndReplacesNoOther() throws IOException {
        Files.writeString(file, "notes");
        Path own = Files.writeString(file.resolveSibling("run.jsonl.previous"), "the user's own");

        SampleRuns.write(RUN, file);

        assertThat(own).hasContent("the user's own");
        assertThat(file.resolveSibling("run.jsonl.previous.2")).hasContent("notes");
    }

    @Test
    void aRecordThatCannotBeRenamedKeepsItsRowsButNoLongerPasses() {
        RunRecord passed = SampleRuns.healthy(3, 1);
        Path longestName = SampleRuns.write(passed, file.resolveSibling("r".repeat(255)));

        RecordWriter.create(longestName).close();

        assertThat(RecordReader.read(longestName).results()).isEqualTo(passed.results());
        assertThat(RecordReader.read(longestName).conclusion().verdict()).isEqualTo(Verdict.INCOMPLETE);
        assertThat(RecordReader.read(SampleRuns.write(RUN, longestName))).isEqualTo(RUN);
    }

    @Test
    void aFileThatIsNoRecordIsNotResumedOrCut() throws IOException {
        Files.writeString(file, "node0\nnode1");

        assertThatThrownBy(() -> RecordWriter.append(file)).isInstanceOf(Refusal.class);
        assertThat(file).hasContent("node0\nnode1");
    }

    @Test
    void aFileThatCannotBeOpenedIsRefusedByName() {
        Path nowhere = file.resolve("below");

        assertThatThrownBy(() -> RecordWriter.create(nowhere))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(nowhere.toString());
    }

    @Test
    void aFullDiskIsKeptForLaterAndEndsTheWriting() throws IOException {
        AtomicInteger tries = new AtomicInteger();
        RecordWriter writer = new RecordWriter(file, new OutputStream() {
            @Override
            public void write(int ignored) throws IOException {
                tries.incrementAndGet();
                throw new IOException("No space left on device");
            }
        });
        writer.write(RUN.header());
        writer.write(RUN.conclusion());
        writer.close();
        writer.close();

        assertThat(tries).hasValue(1);
        assertThat(writer.failure()).hasValue("The run record " + file + " is incomplete: No space left on device.");
    }

    @Test
    void anInterruptedThreadCanStillWriteItsLines() {
        Thread.currentThread().interrupt();
        try {
            writeTheFirstFiveRows();
        } finally {
            Thread.interrupted();
        }

        assertThat(RecordReader.read(file).results()).hasSize(5);
    }

    private void writeTheFirstFiveRows() {
        try (RecordWriter writer = RecordWriter.create(file)) {
            writer.write(RUN.header());
            RUN.results().subList(0, 5).forEach(writer::write);
        }
    }

    private RunRecord resumed() {
        try (RecordWriter writer = RecordWriter.append(file)) {
            RUN.results().stream().skip(5).forEach(writer::write);
            writer.write(RUN.conclusion());
        }
        return RecordReader.read(file);
    }
}

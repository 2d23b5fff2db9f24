package linkproof.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import linkproof.record.Conclusion;
import linkproof.record.RecordReader;
import linkproof.record.RecordWriter;
import linkproof.record.SampleRuns;
import linkproof.verdict.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
    @Test
    void aMillionIntervalsFitInSixtyAndTheOneBadOneStillShows() {
        Timeline timeline = new Timeline();
        for (int second = 0; second < 1_000_000; second++) {
            timeline.add(interval(second, second == 777_777));
        }
        List<Interval> intervals = timeline.intervals();

        assertThat(intervals).hasSizeBetween(30, Timeline.MOST_PER_STAGE);
        assertThat(intervals.stream().mapToLong(Interval::steps).sum()).isEqualTo(1_000_000);
        assertThat(intervals)
                .filteredOn(one -> one.failed() > 0)
                .singleElement()
                .satisfies(bad -> {
                    assertThat(Instant.ofEpochSecond(777_777)).isBetween(bad.started(), bad.ended());
                    assertThat(bad.lowestBytesPerSecond()).isEqualTo(50);
                    assertThat(bad.counters()).isEqualTo(Map.of("link_downed", 1L));
                });
    }

    @Test
    void aKilledBurnInKeepsItsIntervalsAndFailsIfOneDid(@TempDir Path folder) {
        Path file = folder.resolve("run.jsonl");
        List<Interval> intervals = List.of(interval(0, false), interval(1, true));
        try (RecordWriter writer = RecordWriter.create(file)) {
            writer.write(SampleRuns.faulty().header());
            intervals.forEach(writer::write);
        }
        Conclusion conclusion = RecordReader.read(file).conclusion();

        assertThat(conclusion.intervals()).isEqualTo(intervals);
        assertThat(conclusion.verdict()).isEqualTo(Verdict.FAIL);
    }

    private static Interval interval(long second, boolean bad) {
        long total = bad ? 50 : 100;
        return new Interval(
                "burnin",
                Instant.ofEpochSecond(second),
                Instant.ofEpochSecond(second + 1),
                1,
                total,
                total,
                2,
                bad ? 1 : 0,
                0,
                bad ? Map.of("link_downed", 1L) : Map.of());
    }
}

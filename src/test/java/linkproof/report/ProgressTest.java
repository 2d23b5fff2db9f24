package linkproof.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static final String ERASE = "\r\033[K";

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private long now = -5_000_000_000L;

    @Test
    void aTerminalShowsABarWithTheTimeLeftAndErasesItOnce() {
        Progress progress = run(true, "bandwidth", 400, 100, Duration.ofSeconds(15));
        assertThat(written()).endsWith(ERASE + "bandwidth [#####---------------] 100/400, 1:15:00 left");

        progress.end();
        progress.end();
        assertThat(written()).endsWith("left" + ERASE).doesNotContain("\n");
    }

    @Test
    void theBarIsRedrawnAtMostTenTimesASecond() {
        run(true, "bandwidth", 3_000, 3_000, Duration.ofMillis(1));

        assertThat(frames()).hasSize(31);
    }

    @Test
    void aLongStageNameNeitherWrapsNorMovesTheCursor() {
        run(true, "x".repeat(100) + "\n", 2, 1, Duration.ofSeconds(1));

        assertThat(frames()).hasSize(2).allMatch(frame -> frame.length() < 80 && !frame.contains("\n"));
    }

    @Test
    void aLogGetsNothingFromAShortRun() {
        run(false, "bandwidth", 40, 40, Duration.ofMillis(200)).end();

        assertThat(written()).isEmpty();
    }

    @Test
    void aLogGetsAFewPlainLinesFromAnHour() {
        run(false, "bandwidth", 3_600, 3_600, Duration.ofSeconds(1)).end();

        assertThat(written())
                .startsWith("bandwidth: 10 of 3600 steps, 59:50 left\n")
                .doesNotContain("\r", "\033");
        assertThat(written().lines()).hasSizeBetween(6, 15);
    }

    @Test
    void aStageWithoutStepsShowsNothing() {
        run(true, "retest", 0, 1, Duration.ofSeconds(1)).end();

        assertThat(written()).isEmpty();
    }

    private Progress run(boolean terminal, String stage, long steps, long taken, Duration each) {
        Progress progress = new Progress(new PrintStream(err, false, UTF_8), terminal, () -> now);
        progress.begin(stage, steps);
        for (int step = 0; step < taken; step++) {
            now += each.toNanos();
            progress.advance();
        }
        return progress;
    }

    private List<String> frames() {
        return List.of(written().substring(ERASE.length()).split("\r\033\\[K"));
    }

    private String written() {
        return err.toString(UTF_8);
    }
}

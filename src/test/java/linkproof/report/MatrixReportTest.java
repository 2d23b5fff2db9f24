package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixReportTest {
    @ParameterizedTest
    @ValueSource(ints = {20, 33, 60, 80, 200})
    void theGridFitsTheWindowAndStillShowsTheFault(int columns) {
        for (RunRecord run : List.of(SampleRuns.faulty(), Runs.large(190, 1))) {
            List<String> grid = grid(run, new Screen(columns, false));

            assertThat(grid)
                    .allMatch(line -> line.length() <= columns)
                    .anyMatch(line -> line.matches(".*\\*[ =]*\\S*\\*.*"));
        }
    }

    @Test
    void aNarrowWindowGetsAMarkForEachCell() {
        assertThat(grid(SampleRuns.faulty(), new Screen(60, false)))
                .endsWith(
                        "               0         5",
                        "0 node0 mlx5_0 . . = = = =",
                        "1 node0 mlx5_1 . . = = = X",
                        "2 node1 mlx5_0 = = . . = =",
                        "3 node1 mlx5_1 = = . . = =",
                        "4 node2 mlx5_0 = = = = . .",
                        "5 node2 mlx5_1 * * * * . .");
    }

    @Test
    void aLaggardShowsEvenWhereSpeedIsNotJudged() {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(4, 2),
                row -> SampleRuns.measured(0, row.src().port().rank() == 0 ? 55_000 : 100_000));

        assertThat(grid(run, new Screen(60, false))).contains("0 node0 mlx5_0 . . 5 5 5 5 5 5");
    }

    @Test
    void colourAddsNothingButColour() {
        String coloured = Runs.text(Format.MATRIX, SampleRuns.faulty(), new Screen(200, true));

        assertThat(coloured).contains("\033[30;43m25.14*\033[0m", "\033[1;37;41munreachable");
        assertThat(coloured.replaceAll("\033\\[[\\d;]+m", "").replaceAll(" +\n", "\n"))
                .isEqualTo(Runs.text(Format.MATRIX, SampleRuns.faulty()));
    }

    @Test
    void aLatencyStageShowsTimesAndASweepItsLargestMessages() {
        assertThat(Runs.text(Format.MATRIX, Runs.withLatencyAndSweep(SampleRuns.healthy(2, 1))))
                .contains("Stage latency: p50 latency", "1.81 us", "Stage sweep: GB/s at 64M", "47.99");
    }

    private static List<String> grid(RunRecord run, Screen screen) {
        return Runs.text(Format.MATRIX, run, screen)
                .lines()
                .dropWhile(line -> !line.startsWith("Stage "))
                .takeWhile(line -> !line.isEmpty())
                .toList();
    }
}

package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.simulation.Examples;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixReportTest {
    @ParameterizedTest
    @ValueSource(ints = {40, 60, 80, 200})
    void aLargeClusterGetsAMapThatFitsTheWindowAndShowsTheFault(int columns) {
        assertThat(grid(Runs.large(190, 1), new Screen(columns, false)))
                .allMatch(line -> line.length() <= columns)
                .anyMatch(line -> line.matches(".*\\*[ =]*\\S*\\*.*"));
    }

    @Test
    void aFileHasEveryNicPairAndANarrowWindowHasTheSameFiguresInBlocks() {
        RunRecord run = Examples.run("nicp2p", 5, 8, true, "parallel", "true");
        List<String> whole = grid(run, Screen.NONE);
        String inBlocks = Runs.text(Format.MATRIX, run, new Screen(80, false));

        assertThat(whole).hasSize(3 + 40);
        assertThat(whole.getLast().split(" +", -1)).hasSize(2 + 40);
        assertThat(inBlocks.lines()).allMatch(line -> line.length() <= 80);
        assertThat(cellsOf("node4  mlx5_7", inBlocks.lines()))
                .hasSize(40)
                .isEqualTo(cellsOf("node4  mlx5_7", whole.stream()));
    }

    @Test
    void aSpreadsheetGetsASquareOfNumbersWithNamesAtItsEdges() {
        List<String> lines = Runs.text(Format.MATRIX_CSV, Examples.run("nicp2p", 5, 8, true, "parallel", "true"))
                .lines()
                .toList();

        assertThat(lines).hasSize(1 + 40).allMatch(line -> line.split(",", -1).length == 1 + 40);
        assertThat(lines.getFirst())
                .startsWith("bandwidth at 1M in GB/s from row to column,node0 mlx5_0,node0 mlx5_1,");
        assertThat(lines.getLast())
                .matches("node4 mlx5_7(,\\d\\d\\.\\d\\d){24},(skipped|unreachable)(,\\d\\d\\.\\d\\d){7},{8}");
    }

    private static List<String> cellsOf(String nic, Stream<String> lines) {
        return lines.filter(line -> line.startsWith(nic))
                .flatMap(line -> Stream.of(line.substring(nic.length()).strip().split(" +")))
                .toList();
    }

    @Test
    void aLaggardShowsEvenWhereSpeedIsNotJudged() {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(17, 8),
                row -> SampleRuns.measured(0, row.src().port().rank() == 0 ? 55_000 : 100_000));

        assertThat(grid(run, new Screen(60, false))).contains("0  node0  ." + " 5".repeat(16));
    }

    @Test
    void colourAddsNothingButColour() {
        String coloured = Runs.text(Format.MATRIX, SampleRuns.faulty(), new Screen(200, true));

        assertThat(coloured).contains("\033[30;43m25.14*\033[0m", "\033[1;37;41munreachable");
        assertThat(coloured.replaceAll("\033\\[[\\d;]+m", "").replaceAll(" +\n", "\n"))
                .isEqualTo(Runs.text(Format.MATRIX, SampleRuns.faulty(), new Screen(200, false)));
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

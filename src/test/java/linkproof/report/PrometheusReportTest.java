package linkproof.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import linkproof.record.RunRecord;
import linkproof.record.SampleRuns;
import linkproof.result.Attempt;
import linkproof.result.Status;
import org.junit.jupiter.api.Test;

class PrometheusReportTest {
    @Test
    void aNicThatWasNotMeasuredHasNoBandwidthAndIsNotHealthy() {
        RunRecord run = SampleRuns.withRows(
                SampleRuns.healthy(2, 1), _ -> Attempt.failed(0, Status.UNREACHABLE, null, "Nothing arrived."));

        assertThat(samples(run)).noneMatch(sample -> sample.contains("bandwidth"));
        assertThat(samples(run))
                .filteredOn(sample -> sample.contains("nic_healthy"))
                .hasSize(2)
                .allMatch(sample -> sample.endsWith(" 0"));
    }

    @Test
    void seriesGrowWithNicsAndNotWithPairs() {
        int ofTen = samples(SampleRuns.healthy(10, 2)).size();
        int ofTwenty = samples(SampleRuns.healthy(20, 2)).size();

        assertThat(ofTwenty).isBetween(ofTen + 1, 2 * ofTen);
    }

    @Test
    void latencyIsInSecondsAndIsNoBandwidth() {
        assertThat(samples(Runs.withLatencyAndSweep(SampleRuns.healthy(2, 1))))
                .filteredOn(sample -> sample.contains("host=\"node0\",nic=\"mlx5_0\",stage=\"latency\""))
                .map(sample -> sample.replaceFirst("\\{.*}", ""))
                .containsExactly(
                        "linkproof_nic_latency_seconds 0.000001805", "linkproof_nic_tail_latency_seconds 0.00000361");
    }

    @Test
    void ranksThatShareAHostAndANicHaveSeriesOfTheirOwn() {
        assertThat(samples(SampleRuns.healthy(List.of("vm", "vm", "a\"b\\"), 1)))
                .map(sample -> sample.substring(0, sample.lastIndexOf(' ')))
                .doesNotHaveDuplicates()
                .contains(
                        "linkproof_nic_healthy{preset=\"nicp2p\",host=\"vm#1\",nic=\"mlx5_0\"}",
                        "linkproof_nic_healthy{preset=\"nicp2p\",host=\"a\\\"b\\\\\",nic=\"mlx5_0\"}");
    }

    private static List<String> samples(RunRecord run) {
        return Runs.text(Format.PROMETHEUS, run)
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }
}

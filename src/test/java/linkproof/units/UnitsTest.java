package linkproof.units;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import linkproof.Refusal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({"8,8", "8B,8", "64k,65536", "1.5K,1536", "1M,1048576", "1 MiB,1048576", "' 1gb ',1073741824"})
    void sizesArePowersOf1024(String text, long bytes) {
        assertThat(ByteSize.parse(text).bytes()).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "M", "-1", "1T", "1e6", "1,5M", "0.3K", "1.5", "999999999999G", "\u0661"})
    void whatIsNoWholeNumberOfBytesIsRefusedAndQuoted(String text) {
        assertThatThrownBy(() -> ByteSize.parse(text))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("'" + text + "'");
    }

    @Property(seed = "1", tries = 200)
    void aSizeReadsBackAsItPrints(@ForAll @IntRange(max = 900) int count, @ForAll @IntRange(max = 30) int shift) {
        ByteSize size = new ByteSize((long) count << shift);

        assertThat(ByteSize.parse(size.toString())).isEqualTo(size);
    }

    @ParameterizedTest
    @CsvSource({
        "400Gb/s,50e9",
        "400 Gbps,50e9",
        "400gbit/s,50e9",
        "47.5GB/s,47.5e9",
        "2GBps,2e9",
        "800Mb/s,1e8",
        "1MiB/s,1048576",
        "5kB/s,5000",
        "5KB/s,5000",
        "8Kbps,1000"
    })
    void theCaseOfTheBTellsBitsFromBytes(String text, double bytesPerSecond) {
        assertThat(Bandwidth.parse(text).bytesPerSecond()).isEqualTo(bytesPerSecond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"400", "400G", "400gb/s", "400gbps", "400GBPS", "400GB/S", "1Gibit/s", "-1GB/s", "Gb/s"})
    void aRateThatLeavesBitsAndBytesOpenIsRefused(String text) {
        assertThatThrownBy(() -> Bandwidth.parse(text))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("Gb/s");
    }

    @ParameterizedTest
    @EnumSource
    void aUnitReadsBackAsItPrints(RateUnit unit) {
        assertThat(RateUnit.parse(unit.toString())).isEqualTo(unit);
    }

    @Test
    void ratesPrintToFourDigitsInAUnitThatFits() {
        assertThat(new Bandwidth(48_123_456_789.0)).hasToString("48.12 GB/s");
        assertThat(new Bandwidth(95_783_384)).hasToString("95.78 MB/s");
        assertThat(new Bandwidth(3)).hasToString("0.003 kB/s");
        assertThat(Bandwidth.ofBitsPerSecond(400e9).inBits()).isEqualTo("400 Gb/s");
        assertThat(Bandwidth.ofBitsPerSecond(100e6).inBits()).isEqualTo("100 Mb/s");
    }

    @ParameterizedTest
    @CsvSource({"200ms,PT0.2S", "1.5 s,PT1.5S", "5us,PT0.000005S", "5\u00b5s,PT0.000005S", "10m,PT10M", "2H,PT2H"})
    void timesAreReadWithTheirUnit(String text, Duration time) {
        assertThat(Durations.parse(text)).isEqualTo(time);
    }

    @ParameterizedTest
    @CsvSource({"200,with a unit", "ms,with a unit", "-1s,with a unit", "1d,with a unit", "721h,30 days"})
    void aTimeWithoutAUnitOrPastTheLimitIsRefused(String text, String cause) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource({"0,0 s", "999,999 ns", "21450,21.5 us", "999400,999 us", "999500,1 ms", "90000000000,1.5 min"})
    void timesPrintToThreeDigits(long nanos, String text) {
        assertThat(Durations.format(Duration.ofNanos(nanos))).isEqualTo(text);
    }
}

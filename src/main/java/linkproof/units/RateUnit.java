package linkproof.units;

import java.util.Arrays;
import java.util.stream.Collectors;
import linkproof.Refusal;

/** A unit of bandwidth. The case of the B tells bytes from bits, so it must be typed as meant. */
public enum RateUnit {
    GIGABYTES("GB/s", 1e9),
    MEGABYTES("MB/s", 1e6),
    KILOBYTES("kB/s", 1e3),
    GIBIBYTES("GiB/s", 0x1p30),
    MEBIBYTES("MiB/s", 0x1p20),
    GIGABITS("Gb/s", 1e9 / 8),
    MEGABITS("Mb/s", 1e6 / 8),
    KILOBITS("kb/s", 1e3 / 8);

    private final String symbol;
    private final double bytesPerSecond;

    RateUnit(String symbol, double bytesPerSecond) {
        this.symbol = symbol;
        this.bytesPerSecond = bytesPerSecond;
    }

    /** Reads a symbol. {@code Gbps} and {@code Gbit/s} are bits; {@code gb/s} could be either, and is refused. */
    public static RateUnit parse(String text) {
        String symbol = text.strip()
                .replaceFirst("(?i)bit(/s|ps)?$", "b/s")
                .replaceFirst("ps$", "/s")
                .replaceFirst("^K", "k");
        boolean saysBits = text.matches("(?i).*bit.*");
        for (RateUnit unit : values()) {
            if (unit.symbol.equals(symbol) || (saysBits && unit.isBits() && unit.symbol.equalsIgnoreCase(symbol))) {
                return unit;
            }
        }
        throw new Refusal("'%s' is not a unit of bandwidth. Use one of %s; b is bits and B is bytes."
                .formatted(text, Arrays.stream(values()).map(RateUnit::toString).collect(Collectors.joining(", "))));
    }

    /** The decimal byte unit in which this rate reads best. */
    public static RateUnit fitting(double bytesPerSecond) {
        return bytesPerSecond >= 1e9 ? GIGABYTES : bytesPerSecond >= 1e6 ? MEGABYTES : KILOBYTES;
    }

    public double fromBytesPerSecond(double rate) {
        return rate / bytesPerSecond;
    }

    public double toBytesPerSecond(double amount) {
        return amount * bytesPerSecond;
    }

    private boolean isBits() {
        return symbol.endsWith("b/s");
    }

    @Override
    public String toString() {
        return symbol;
    }
}

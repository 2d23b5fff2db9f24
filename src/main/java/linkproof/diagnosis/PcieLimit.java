package linkproof.diagnosis;

import java.math.BigDecimal;
import java.util.Optional;
import linkproof.fabric.Nic;
import linkproof.units.Bandwidth;

/** Whether a card's PCIe link can carry what its port can. Only line coding is counted, so a shortfall is certain. */
final class PcieLimit {
    private static final double EIGHT_IN_TEN = 0.8;
    private static final double FIRST_SPEED_WITH_128_IN_130 = 8;
    /** InfiniBand up to QDR states its signalling rate, of which eight bits in ten are data. */
    private static final long QDR_BITS_PER_SECOND = 40_000_000_000L;

    private PcieLimit() {}

    /** The evidence and what to check, if the link is too narrow or too slow. */
    static Optional<String> shortfall(Nic nic) {
        Nic.Pcie pcie = nic.pcie();
        Long rate = NicGroups.rate(nic);
        if (rate == null || pcie == null || pcie.width() == null || pcie.speed() == null) {
            return Optional.empty();
        }
        int width = pcie.width();
        double speed = pcie.speed();
        double capacity = width * speed * 1e9 * (speed < FIRST_SPEED_WITH_128_IN_130 ? EIGHT_IN_TEN : 128.0 / 130);
        if (capacity >= dataRate(nic, rate)) {
            return Optional.empty();
        }
        String ofWidth = pcie.maxWidth() != null && pcie.maxWidth() > width ? " of x" + pcie.maxWidth() : "";
        String ofSpeed = pcie.maxSpeed() != null && pcie.maxSpeed() > speed ? " of " + plain(pcie.maxSpeed()) : "";
        return Optional.of("Its PCIe link is x" + width + ofWidth + " at " + plain(speed) + ofSpeed
                + " GT/s, which carries at most "
                + Bandwidth.ofBitsPerSecond(capacity).inBits() + " of the port's "
                + Bandwidth.ofBitsPerSecond(rate.doubleValue()).inBits() + ". Check "
                + (ofWidth.isEmpty() && ofSpeed.isEmpty() ? "what the card supports" : "the slot, riser and BIOS")
                + " with `lspci -vv -s " + pcie.address() + "`.");
    }

    private static double dataRate(Nic nic, long rate) {
        boolean signalling = "InfiniBand".equals(nic.linkLayer()) && rate <= QDR_BITS_PER_SECOND;
        return rate * (signalling ? EIGHT_IN_TEN : 1);
    }

    private static String plain(double number) {
        return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
}

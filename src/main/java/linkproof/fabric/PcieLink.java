package linkproof.fabric;

import linkproof.Words;

/**
 * One PCIe link on the way from a card to the root.
 *
 * @param address the device at its lower end
 * @param speed gigatransfers a second on each lane
 * @param supportedWidth the most that both its ends support, as far as they say
 */
public record PcieLink(String address, int width, double speed, int supportedWidth, double supportedSpeed) {
    private static final double FIRST_SPEED_WITH_128_IN_130 = 8;

    /** Only line coding is taken off, so no transfer can exceed it. */
    public static double bitsPerSecond(int width, double speed) {
        return width * speed * 1e9 * (speed < FIRST_SPEED_WITH_128_IN_130 ? 0.8 : 128.0 / 130);
    }

    public double bitsPerSecond() {
        return bitsPerSecond(width, speed);
    }

    public boolean isDegraded() {
        return width < supportedWidth || speed < supportedSpeed;
    }

    /** The same for all that lie behind this link, such as the functions of one card. */
    public String slot() {
        return Pcie.slot(address);
    }

    /** As {@code x8 of x16 at 32 GT/s}: what the ends support shows only where the link is below it. */
    @Override
    public String toString() {
        return "x" + width + (width < supportedWidth ? " of x" + supportedWidth : "") + " at " + Words.plain(speed)
                + (speed < supportedSpeed ? " of " + Words.plain(supportedSpeed) : "") + " GT/s";
    }
}

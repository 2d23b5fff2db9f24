package linkproof.schedule;

import linkproof.fabric.Port;

/** A directed NIC pair. The data comes from {@code src}, for reads too. */
public record Transfer(Port src, Port dst) {
    public Transfer reversed() {
        return new Transfer(dst, src);
    }

    /** The same for a transfer and its reverse. */
    public Transfer unordered() {
        return src.compareTo(dst) < 0 ? this : reversed();
    }
}

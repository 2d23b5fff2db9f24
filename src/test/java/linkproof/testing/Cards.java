package linkproof.testing;

import java.util.List;
import linkproof.fabric.Pcie;
import linkproof.fabric.PcieLink;

/** Made-up PCIe functions. */
public final class Cards {
    private Cards() {}

    /** One that hangs straight off the root, so that its own link is the only one. */
    public static Pcie pcie(String address, Integer width, Integer maxWidth, Double speed, Double maxSpeed) {
        List<PcieLink> links = width == null || speed == null
                ? List.of()
                : List.of(new PcieLink(address, width, speed, maxWidth, maxSpeed));
        return new Pcie(address, width, maxWidth, speed, maxSpeed, null, links, List.of());
    }
}

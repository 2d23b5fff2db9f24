package linkproof.fabric;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A card's place on the PCIe bus and its own link; speeds are gigatransfers a second on each lane.
 *
 * @param physicalFunction the address of the parent of a virtual function
 * @param links from the card's own up to the root's
 * @param twins the port's other function, if the card is Socket Direct
 */
public record Pcie(
        String address,
        @Nullable Integer width,
        @Nullable Integer maxWidth,
        @Nullable Double speed,
        @Nullable Double maxSpeed,
        @Nullable String physicalFunction,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<PcieLink> links,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Twin> twins) {

    public Pcie {
        links = links == null ? List.of() : links;
        twins = twins == null ? List.of() : twins;
    }

    /**
     * A second way into the same port.
     *
     * @param driven whether this NIC's transfers use it too; not where the user made it a rail, or excluded it
     */
    public record Twin(String device, List<PcieLink> links, boolean driven) {}

    /** An address without its function. */
    static String slot(String address) {
        int dot = address.lastIndexOf('.');
        return dot < 0 ? address : address.substring(0, dot);
    }

    Pcie withTwins(List<Twin> others) {
        return new Pcie(address, width, maxWidth, speed, maxSpeed, physicalFunction, links, others);
    }
}

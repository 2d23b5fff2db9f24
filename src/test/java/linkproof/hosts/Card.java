package linkproof.hosts;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A card of a {@link MadeUpHost}, for a test to change before the host is written. */
public final class Card {
    /** One PCI function with its RDMA device. */
    public static final class Function {
        public String linkLayer;
        public int gigabits;
        public boolean cabled = true;
        public boolean subnetManager = true;
        public boolean ipv4 = true;
        public boolean granted = true;

        /** Whether it has an RDMA device. */
        public boolean visible = true;

        public int ports = 1;

        /** For a bond, whether each member has a link. */
        public List<Boolean> members = List.of();

        /** How many virtual functions it has, and which of them the pod may open. */
        public int virtualFunctions;

        public int grantedVirtualFunction = -1;
    }

    /** A PCIe link: its lanes, and its gigatransfers a second. */
    public record Lanes(int width, int speed) {}

    public static final Lanes GEN5 = new Lanes(16, 32);
    public static final Lanes GEN4 = new Lanes(16, 16);
    public static final Lanes GEN3 = new Lanes(16, 8);

    public final int bus;
    public final List<Function> functions = new ArrayList<>();
    public String prefix = "mlx5_";
    public String driver = "mlx5_core";
    public String vendor = "0x15b3";
    public String model = "0x1021";
    public String vpd = "";
    public boolean smi;
    public Lanes most = GEN5;
    public Lanes slot = GEN5;

    /** Null where it runs at what both ends support. */
    public Lanes trained;

    /** The uplink of the PCIe switch above it, as that has trained; null where it hangs off a root port. */
    public Lanes uplink;

    public boolean gpu;

    /** The bus of the first function on its switch, and of the first function of its card. */
    public int switchBus;

    public int cardBus;

    Card(int bus) {
        this.bus = bus;
        switchBus = bus;
        cardBus = bus;
    }

    public Card infiniBand(int gigabits) {
        return port("InfiniBand", gigabits);
    }

    public Card ethernet(int gigabits) {
        return port("Ethernet", gigabits);
    }

    private Card port(String linkLayer, int gigabits) {
        functions.add(new Function());
        functions.getLast().linkLayer = linkLayer;
        functions.getLast().gigabits = gigabits;
        return this;
    }

    /** Changes the function that was added last. */
    public Card with(Consumer<Function> change) {
        change.accept(functions.getLast());
        return this;
    }

    public Card uncabled() {
        return with(port -> port.cabled = false);
    }

    public Card besideAGpu() {
        gpu = true;
        uplink = GEN5;
        return this;
    }

    public Card model(String id, Lanes lanes) {
        model = id;
        most = lanes;
        return this;
    }

    public Card maker(String namePrefix, String driverName, String vendorId) {
        prefix = namePrefix;
        driver = driverName;
        vendor = vendorId;
        return this;
    }

    public Function first() {
        return functions.getFirst();
    }
}

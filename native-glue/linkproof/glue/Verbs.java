package linkproof.glue;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.OptionalInt;

/** What libibverbs knows of a port and sysfs does not. */
public final class Verbs {
    /**
     * The exported {@code ibv_query_port} is the compatibility entry, which fills only the first fields of {@code struct
     * ibv_port_attr} and expects the rest zeroed. The active MTU is among them; the size leaves the struct room to grow.
     */
    private static final int PORT_ATTR_BYTES = 256;

    private static final int ACTIVE_MTU_OFFSET = 8;
    private static final int IBV_MTU_256 = 1;
    private static final int IBV_MTU_4096 = 5;

    private final CFunction getDeviceList;
    private final CFunction freeDeviceList;
    private final CFunction getDeviceName;
    private final CFunction openDevice;
    private final CFunction closeDevice;
    private final CFunction queryPort;

    private Verbs(SymbolLookup library) {
        getDeviceList = new CFunction(library, "ibv_get_device_list", FunctionDescriptor.of(ADDRESS, ADDRESS));
        freeDeviceList = new CFunction(library, "ibv_free_device_list", FunctionDescriptor.ofVoid(ADDRESS));
        getDeviceName = new CFunction(library, "ibv_get_device_name", FunctionDescriptor.of(ADDRESS, ADDRESS));
        openDevice = new CFunction(library, "ibv_open_device", FunctionDescriptor.of(ADDRESS, ADDRESS));
        closeDevice = new CFunction(library, "ibv_close_device", FunctionDescriptor.of(JAVA_INT, ADDRESS));
        queryPort =
                new CFunction(library, "ibv_query_port", FunctionDescriptor.of(JAVA_INT, ADDRESS, JAVA_BYTE, ADDRESS));
    }

    /**
     * The active MTU in bytes of a port such as {@code mlx5_0:1}; empty if the library or the port is missing. Call it
     * after UCX has opened a device: a process holds one libibverbs, and it must be the one that UCX came with.
     */
    public static OptionalInt activeMtu(String device) {
        return activeMtu("libibverbs.so.1", device);
    }

    static OptionalInt activeMtu(String libraryName, String device) {
        if (!device.matches(".+:\\d{1,3}")) {
            return OptionalInt.empty();
        }
        SymbolLookup library;
        try {
            library = SymbolLookup.libraryLookup(libraryName, Arena.global());
        } catch (IllegalArgumentException _) {
            return OptionalInt.empty();
        }
        int colon = device.lastIndexOf(':');
        return new Verbs(library).find(device.substring(0, colon), Integer.parseInt(device.substring(colon + 1)));
    }

    private OptionalInt find(String card, int port) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment count = arena.allocate(JAVA_INT);
            MemorySegment list = getDeviceList.call(count).pointer();
            if (list.address() == 0) {
                return OptionalInt.empty();
            }
            try {
                MemorySegment devices = list.reinterpret(count.get(JAVA_INT, 0) * ADDRESS.byteSize());
                for (int i = 0; i < count.get(JAVA_INT, 0); i++) {
                    MemorySegment device = devices.getAtIndex(ADDRESS, i);
                    if (CFunction.text(getDeviceName.call(device).pointer()).equals(card)) {
                        return query(device, port, arena.allocate(PORT_ATTR_BYTES, Long.BYTES));
                    }
                }
                return OptionalInt.empty();
            } finally {
                freeDeviceList.call(list);
            }
        }
    }

    private OptionalInt query(MemorySegment device, int port, MemorySegment attributes) {
        MemorySegment context = openDevice.call(device).pointer();
        if (context.address() == 0) {
            return OptionalInt.empty();
        }
        boolean answered = queryPort.call(context, (byte) port, attributes).number() == 0;
        closeDevice.call(context);
        int mtu = attributes.get(JAVA_INT, ACTIVE_MTU_OFFSET);
        return answered && mtu >= IBV_MTU_256 && mtu <= IBV_MTU_4096 ? OptionalInt.of(128 << mtu) : OptionalInt.empty();
    }
}

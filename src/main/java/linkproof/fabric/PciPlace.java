package linkproof.fabric;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import linkproof.fabric.Gpu.Distance;

/** A device's place in the PCIe tree. In sysfs it lies inside the folders of the bridges above it. */
record PciPlace(Path path, Optional<Long> numaNode) {
    private static final int FIRST_EXTENDED_CAPABILITY = 0x100;
    private static final int MOST_CAPABILITIES = 480;
    private static final int ACS = 0x000d;
    private static final int ACS_CONTROL_OFFSET = 6;
    private static final int ACS_REQUEST_AND_COMPLETION_REDIRECT = 0x000c;

    static Optional<PciPlace> of(SysfsFolder root, String address) {
        return root.follow("sys/bus/pci/devices/" + address)
                .map(device -> new PciPlace(device.path(), device.number("numa_node")));
    }

    Distance distanceTo(PciPlace other) {
        String fork = String.valueOf(fork(other).getFileName());
        if (fork.startsWith("pci")) {
            return Distance.HOST_BRIDGE;
        }
        if (PciFunction.isAddress(fork)) {
            return Distance.PCIE_SWITCH;
        }
        return numaNode.equals(other.numaNode) ? Distance.NUMA_NODE : Distance.SOCKETS;
    }

    /** How many bridges lie between the two, where they share a switch. */
    long hopsTo(PciPlace other) {
        return bridgesTo(other).count();
    }

    /** Only root can read that far into a bridge's configuration; for anyone else there is none to be seen. */
    Optional<String> redirectingBridgeTo(PciPlace other) {
        return bridgesTo(other)
                .filter(PciPlace::redirects)
                .map(bridge -> String.valueOf(bridge.getFileName()))
                .findFirst();
    }

    private Stream<Path> bridgesTo(PciPlace other) {
        Path fork = fork(other);
        return distanceTo(other) != Distance.PCIE_SWITCH
                ? Stream.empty()
                : Stream.of(path, other.path)
                        .flatMap(device -> Stream.iterate(
                                up(device), at -> at.getNameCount() > fork.getNameCount(), PciPlace::up));
    }

    private Path fork(PciPlace other) {
        Path fork = path;
        while (!other.path.startsWith(fork)) {
            fork = up(fork);
        }
        return fork;
    }

    private static Path up(Path folder) {
        return folder.resolve("..").normalize();
    }

    private static boolean redirects(Path bridge) {
        ByteBuffer config;
        try {
            config = ByteBuffer.wrap(Files.readAllBytes(bridge.resolve("config")))
                    .order(ByteOrder.LITTLE_ENDIAN);
        } catch (IOException _) {
            return false;
        }
        int at = FIRST_EXTENDED_CAPABILITY;
        for (int seen = 0;
                seen < MOST_CAPABILITIES && at >= FIRST_EXTENDED_CAPABILITY && at + Long.BYTES <= config.limit();
                seen++) {
            int header = config.getInt(at);
            if ((header & 0xffff) == ACS) {
                return (config.getShort(at + ACS_CONTROL_OFFSET) & ACS_REQUEST_AND_COMPLETION_REDIRECT) != 0;
            }
            at = (header >>> 20) & 0xffc;
        }
        return false;
    }
}

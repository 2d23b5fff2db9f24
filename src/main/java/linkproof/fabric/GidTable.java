package linkproof.fabric;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The addresses of an RDMA port. */
record GidTable(SysfsFolder port) {
    private static final String UNSET = ":0000:0000:0000:0000";

    Optional<String> at(int index) {
        return port.text("gids/" + index).filter(gid -> !gid.endsWith(UNSET));
    }

    /** The indexes that hold a GID. */
    List<Integer> indexes() {
        return port.in("gids").list().stream()
                .flatMap(name -> SysfsFolder.whole(name).stream())
                .map(Long::intValue)
                .filter(index -> at(index).isPresent())
                .toList();
    }

    /** UCX's choice: index 0 on InfiniBand; on RoCE, v2 before v1, and IPv4 before global before link-local IPv6. */
    Optional<String> preferred() {
        if (!port.text("link_layer").equals(Optional.of("Ethernet"))) {
            return at(0);
        }
        return indexes().stream()
                .min(Comparator.comparing((Integer index) -> !isRoceV2(index))
                        .thenComparing(index -> GidKind.of(at(index).orElse(null)), Comparator.reverseOrder())
                        .thenComparing(index -> index))
                .flatMap(this::at);
    }

    private boolean isRoceV2(int index) {
        return port.text("gid_attrs/types/" + index).equals(Optional.of("RoCE v2"));
    }
}

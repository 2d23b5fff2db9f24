package linkproof.fabric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import linkproof.fabric.Counters.Totals;
import org.jspecify.annotations.Nullable;

/** The counters of one RDMA port. Each read may be a round trip to the firmware, so it reads only what tells. */
final class PortCounters {
    private static final List<String> STANDARD = List.of(
            "symbol_error",
            "port_rcv_errors",
            "link_error_recovery",
            "link_downed",
            "local_link_integrity_errors",
            "port_xmit_discards",
            "port_xmit_wait");
    /** Loss and congestion under the names of mlx5, then of Broadcom, then of Soft-RoCE. */
    private static final List<String> VENDOR = List.of(
            "packet_seq_err",
            "out_of_sequence",
            "local_ack_timeout_err",
            "duplicate_request",
            "out_of_buffer",
            "np_cnp_sent",
            "rp_cnp_handled",
            "np_ecn_marked_roce_packets",
            "to_retransmits",
            "seq_err_naks_rcvd",
            "max_retry_exceeded",
            "oos_drop_count",
            "rx_roce_discards",
            "rx_roce_errors",
            "rcvd_seq_err",
            "out_of_seq_request",
            "completer_retry_err",
            "retry_exceeded_err");

    private static final int BYTES_PER_WORD = 4;
    private static final long FULL_AT_32_BITS = 0xFFFF_FFFFL;
    /** Subnet managers reset a 32-bit counter that is about to saturate, which would hide bytes. */
    private static final long NEARLY_FULL_AT_32_BITS = FULL_AT_32_BITS / 4 * 3;

    private final String name;
    private final String device;
    private final SysfsFolder folder;
    private final @Nullable String softwareParent;
    private final boolean surely64Bits;

    /** Broadcom has counters of its own in place of the standard ones. */
    private final boolean countsInBytes;

    private final List<String> errorFiles;

    PortCounters(RdmaPort port) {
        name = port.name();
        device = port.device();
        folder = port.folder();
        softwareParent = port.softwareParent().orElse(null);
        // The kernel offers the unicast counters only together with the wide data counters.
        surely64Bits = folder.has("counters/unicast_xmit_packets");
        countsInBytes = folder.has("hw_counters/tx_bytes");
        errorFiles = Stream.concat(
                        STANDARD.stream().map(counter -> "counters/" + counter),
                        VENDOR.stream().map(counter -> "hw_counters/" + counter))
                .filter(folder::has)
                .toList();
    }

    String name() {
        return name;
    }

    String device() {
        return device;
    }

    boolean isSoftware() {
        return softwareParent != null;
    }

    /** The byte counters. Soft-RoCE has none, and borrows those of its parent interface. */
    Totals bytes(Function<String, Totals> interfaces) {
        if (softwareParent != null) {
            return interfaces.apply(softwareParent).withErrors(Map.of());
        }
        if (countsInBytes) {
            return new Totals(
                    folder.number("hw_counters/tx_bytes").orElse(null),
                    folder.number("hw_counters/rx_bytes").orElse(null),
                    Map.of());
        }
        return new Totals(data("counters/port_xmit_data"), data("counters/port_rcv_data"), Map.of());
    }

    Map<String, Long> errors() {
        Map<String, Long> counts = new HashMap<>();
        for (String file : errorFiles) {
            folder.number(file).ifPresent(count -> counts.put(folder.in(file).name(), count));
        }
        return counts;
    }

    private @Nullable Long data(String file) {
        return folder.number(file)
                .filter(words -> surely64Bits || words < NEARLY_FULL_AT_32_BITS || words > FULL_AT_32_BITS)
                .filter(words -> words <= Long.MAX_VALUE / BYTES_PER_WORD)
                .map(words -> words * BYTES_PER_WORD)
                .orElse(null);
    }
}
